//! The system allocator, counting on request. The timed runs pay one untaken branch for it.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// New blocks. Growing one is counted apart.
    pub allocations: usize,
    pub reallocations: usize,
    /// Blocks freed before the work returned, and so no part of its result.
    pub temporaries: usize,
    pub peak_bytes: isize,
    live_bytes: isize,
}

thread_local! {
    static USAGE: Cell<Option<Usage>> = const { Cell::new(None) };
}

/// Runs `work` once before counting, to leave out what is set up once, such as a regex.
pub fn usage_of<T>(work: impl Fn() -> T) -> Usage {
    work();
    USAGE.set(Some(Usage::default()));
    let _kept = std::hint::black_box(work());
    USAGE.take().expect("counting was on")
}

#[inline]
fn record(bytes: isize, counter: impl Fn(&mut Usage) -> &mut usize) {
    if let Some(mut usage) = USAGE.get() {
        *counter(&mut usage) += 1;
        usage.live_bytes += bytes;
        usage.peak_bytes = usage.peak_bytes.max(usage.live_bytes);
        USAGE.set(Some(usage));
    }
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: each method hands its arguments to `System` unchanged, and `record` never allocates.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record(layout.size() as isize, |usage| &mut usage.allocations);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        record(layout.size() as isize, |usage| &mut usage.allocations);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        record(size as isize - layout.size() as isize, |usage| &mut usage.reallocations);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        record(-(layout.size() as isize), |usage| &mut usage.temporaries);
        unsafe { System.dealloc(block, layout) }
    }
}

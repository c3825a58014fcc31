//! How a recursive type refers to itself.

use super::Shape;

/// A reference to a recursive type's shape.
///
/// A const that reaches itself through references is a cycle to the compiler, which does not look
/// behind a raw pointer. So code that runs while a shape is being built must not follow a link.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    /// The type's key in `$defs`.
    pub(crate) name: &'static str,
    /// Tells types of one name apart.
    pub(crate) id: &'static str,
    target: *const Shape,
}

// SAFETY: `target` is a `&'static Shape` in all but type, and a shape is immutable data.
#[allow(unsafe_code)]
unsafe impl Sync for Link {}
// SAFETY: likewise.
#[allow(unsafe_code)]
unsafe impl Send for Link {}

impl Link {
    pub(crate) const fn new(name: &'static str, id: &'static str, target: &'static Shape) -> Self {
        Self { name, id, target }
    }

    #[allow(unsafe_code)]
    pub(crate) const fn target(self) -> &'static Shape {
        // SAFETY: `new` made the pointer from a `&'static Shape`.
        unsafe { &*self.target }
    }
}

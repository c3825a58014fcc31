//! Definitions and schemas as `&'static str`, rendered by the compiler.

mod definitions;
mod form;
mod merged;
mod object;
mod refusals;
mod schema;
mod target;
mod words;

use std::marker::PhantomData;

use schema::{Renderer, Root};
pub(crate) use target::Target;

use crate::limits::DEFINITION_BYTES;
use crate::shape::{Fault, Literal, Shape, Text};
use crate::verify::{fault_as_arguments, fault_as_form, raise};
use crate::writer::{Writer, as_text};

/// What a tool's definition holds besides its name and its input schema.
#[derive(Clone, Copy)]
pub struct Details {
    /// A name for people.
    pub title: Option<Text>,
    /// What the tool does.
    pub description: Text,
    /// The shape of its results.
    pub output: Option<&'static Shape>,
    /// Whether its schemas carry `$schema`.
    pub dialect: bool,
    /// `annotations`, `icons` and `_meta`, where it has them.
    pub extras: &'static [(&'static str, Literal)],
    /// Whether the derive had to leave the arguments and the output unchecked.
    pub generic: bool,
}

/// Something to render.
#[derive(Clone, Copy)]
pub(crate) enum Source {
    Tool {
        name: &'static str,
        input: &'static Shape,
        details: &'static Details,
    },
    /// The input schema of a type that need not be a tool.
    Arguments(&'static Shape),
    /// Any shape as it is, with its description.
    Value(&'static Shape),
    /// An input schema in a provider's spelling.
    ForProvider {
        target: Target,
        shape: &'static Shape,
        is_tool: bool,
        is_exact: bool,
    },
    /// The `requestedSchema` of a form.
    Form(&'static Shape),
    /// Text as its author wrote it, with no JSON around it.
    Plain(Text),
}

/// Carries a [`Source`] as a type, since only a type can make a const generic.
pub(crate) trait Document {
    const SOURCE: Source;
}

/// Where the parts of a definition lie in its text.
#[derive(Clone, Copy)]
struct Layout {
    len: usize,
    input: (usize, usize),
    output: Option<(usize, usize)>,
    fault: Option<Fault>,
}

impl Layout {
    const fn failed(fault: Option<Fault>) -> Self {
        Self { len: 0, input: (0, 0), output: None, fault }
    }
}

struct Page<const N: usize> {
    bytes: [u8; N],
    layout: Layout,
}

impl<const N: usize> Page<N> {
    const fn of(source: Source) -> Self {
        let mut bytes = [0; N];
        let layout = write(&mut Writer::new(&mut bytes), source);
        Self { bytes, layout }
    }
}

const fn write(out: &mut Writer<'_>, source: Source) -> Layout {
    let layout = match source {
        Source::Tool { name, input, details } => write_tool(out, name, input, details),
        Source::Arguments(shape) | Source::ForProvider { shape, .. }
            if fault_as_arguments(shape).is_some() =>
        {
            Layout::failed(fault_as_arguments(shape))
        }
        Source::Arguments(shape) => {
            Renderer::new(out).root(shape, Root::Input, false);
            Layout { len: out.len, ..Layout::failed(shape.unreported()) }
        }
        Source::Value(shape) => {
            Renderer::new(out).root(shape, Root::Output, false);
            Layout { len: out.len, ..Layout::failed(shape.unreported()) }
        }
        Source::ForProvider { target, shape, is_tool, is_exact } => {
            let mut renderer = Renderer { target: Some(target), is_exact, ..Renderer::new(out) };
            renderer.root(shape, if is_tool { Root::Input } else { Root::Object }, false);
            Layout { len: out.len, ..Layout::failed(shape.unreported()) }
        }
        Source::Form(shape) if fault_as_form(shape).is_some() => {
            Layout::failed(fault_as_form(shape))
        }
        Source::Form(shape) => {
            // The root of a form has no place for notes.
            let root = Shape { notes: Shape::NULL.notes, ..*shape.resolved() };
            Renderer { target: Some(Target::Form), ..Renderer::new(out) }.root(
                &root,
                Root::Input,
                false,
            );
            Layout { len: out.len, ..Layout::failed(shape.unreported()) }
        }
        Source::Plain(text) => {
            out.plain(text);
            Layout { len: out.len, ..Layout::failed(None) }
        }
    };
    match out.fault {
        None if out.len > DEFINITION_BYTES => {
            Layout::failed(Some(Fault::new(Fault::TOO_LARGE, [])))
        }
        None => layout,
        fault => Layout::failed(fault),
    }
}

const fn write_tool(out: &mut Writer<'_>, name: &str, input: &Shape, details: &Details) -> Layout {
    if details.generic {
        let output = if let Some(shape) = details.output { shape.unreported() } else { None };
        each!(fault in &[input.unreported(), fault_as_arguments(input), output] => {
            if fault.is_some() {
                return Layout::failed(*fault);
            }
        });
    }
    out.push(r#"{"name":"#);
    out.string(name);
    out.text_member(r#","title":""#, details.title);
    out.text_member(r#","description":""#, Some(details.description));
    out.push(r#","inputSchema":"#);
    let start = out.len;
    Renderer::new(out).root(input, Root::Input, details.dialect);
    let input = (start, out.len);
    let mut output = None;
    if let Some(shape) = details.output {
        out.push(r#","outputSchema":"#);
        let start = out.len;
        Renderer::new(out).root(shape, Root::Output, details.dialect);
        output = Some((start, out.len));
    }
    out.members(details.extras, ",");
    out.put(b'}');
    Layout { len: out.len, input, output, fault: None }
}

/// Renders at run time what a contract has changed.
pub(crate) fn render_now(source: Source) -> Result<String, Fault> {
    let render = || {
        let mut bytes = vec![0; DEFINITION_BYTES];
        let mut out = Writer::new(&mut bytes);
        write(&mut out, source).fault.map_or_else(|| Ok(out.into_str().to_owned()), Err)
    };
    // A `const fn` has no heap, so each level of merged objects keeps its tables on the stack.
    let roomy = std::thread::Builder::new().stack_size(64 << 20);
    std::thread::scope(|scope| match roomy.spawn_scoped(scope, render) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        // WebAssembly has no threads.
        Err(_) => render(),
    })
}

/// The text of a document.
///
/// An array's length cannot depend on a type parameter. So a draft is written to a page that holds
/// most texts, which also measures it. A larger text is written again on the one [`Rung`] that fits.
pub(crate) struct Rendered<D>(PhantomData<D>);

/// A rendered text, or why there is none, for `toolbox!` to report at the tool's place in its list.
pub struct Listing {
    /// The definition.
    pub text: &'static str,
    pub(crate) fault: Option<Fault>,
}

const DRAFT: usize = 16384;

impl<D: Document> Rendered<D> {
    const DRAFT: &'static Page<DRAFT> = &Page::of(D::SOURCE);
    const LAYOUT: Layout = Self::DRAFT.layout;
    /// Copies of its start, so that the program need not hold the whole page.
    const SMALL: &'static [u8] = &{ *Self::DRAFT.bytes.first_chunk::<1536>().unwrap() };
    const MEDIUM: &'static [u8] = &{ *Self::DRAFT.bytes.first_chunk::<4096>().unwrap() };
    #[allow(unsafe_code)]
    pub(crate) const LISTING: Listing = {
        let bytes: &[u8] = match Self::LAYOUT.len {
            ..=1536 => Self::SMALL,
            1537..=4096 => Self::MEDIUM,
            4097..=DRAFT => &Self::DRAFT.bytes,
            16385..=65536 => Rung::<D, DRAFT, 65536>::BYTES,
            _ => Rung::<D, 65536, DEFINITION_BYTES>::BYTES,
        };
        // SAFETY: the page was chosen to have room for the whole text.
        let text = unsafe { as_text(bytes.split_at(Self::LAYOUT.len).0) };
        Listing { text, fault: Self::LAYOUT.fault }
    };
    pub(crate) const TEXT: &'static str = {
        raise(
            match D::SOURCE {
                Source::Tool { name, .. } => name,
                Source::Arguments(_) => "arguments",
                Source::Value(_) | Source::ForProvider { .. } => "schema",
                Source::Form(_) => "form",
                Source::Plain(_) => "description",
            },
            Self::LAYOUT.fault,
        );
        Self::LISTING.text
    };
    pub(crate) const INPUT: &'static str = slice(Self::TEXT, Self::LAYOUT.input);
    pub(crate) const OUTPUT: Option<&'static str> = match Self::LAYOUT.output {
        Some(range) => Some(slice(Self::TEXT, range)),
        None => None,
    };
}

struct Rung<D, const ABOVE: usize, const SIZE: usize>(PhantomData<D>);

impl<D: Document, const ABOVE: usize, const SIZE: usize> Rung<D, ABOVE, SIZE> {
    const BYTES: &'static [u8] = {
        let len = Rendered::<D>::LAYOUT.len;
        if ABOVE < len && len <= SIZE { &Page::<SIZE>::of(D::SOURCE).bytes } else { &[] }
    };
}

const fn slice(text: &str, (start, end): (usize, usize)) -> &str {
    text.split_at(end).0.split_at(start).1
}

/// The text of `{"tools":[..]}`.
pub struct ToolList<const N: usize>([u8; N]);

impl ToolList<0> {
    /// The `N` that these definitions need.
    pub const fn size(definitions: &[&str]) -> usize {
        write_list(&mut Writer::new(&mut []), definitions)
    }
}

impl<const N: usize> ToolList<N> {
    /// Joins the definitions.
    pub const fn new(definitions: &[&str]) -> Self {
        let mut bytes = [0; N];
        assert!(write_list(&mut Writer::new(&mut bytes), definitions) == N);
        Self(bytes)
    }

    #[allow(unsafe_code)]
    pub(crate) const fn as_str(&self) -> &str {
        // SAFETY: `new` has checked that the text filled the array exactly.
        unsafe { as_text(&self.0) }
    }
}

const fn write_list(out: &mut Writer<'_>, definitions: &[&str]) -> usize {
    let mut started = false;
    out.push(r#"{"tools":["#);
    each!(definition in definitions => {
        out.separate(&mut started, "");
        out.push(definition);
    });
    out.push("]}");
    out.len
}

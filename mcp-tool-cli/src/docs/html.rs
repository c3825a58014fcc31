//! The reference as one page that needs no other file.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::addresses::{self, Addresses};
use super::phrase::Span;
use super::prose;
use super::reference::ToolReference;
use super::table::{Row, Section};
use super::update::{END, START};
use crate::text::{counted, visible};

/// Nothing is loaded from anywhere, whatever a description holds.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// The whole page, with the markers that let `--update` keep it current.
pub fn page(title: &str, tools: &[ToolReference]) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) }
            }
            body { (PreEscaped(format!("\n{START}\n\n{}\n{END}\n", body(title, tools)))) }
        }
    };
    page.into_string() + "\n"
}

pub fn body(title: &str, tools: &[ToolReference]) -> String {
    let body = html! {
        style { (PreEscaped(include_str!("page.css"))) }
        nav aria-label="Tools" {
            header {
                h1 { (title) }
                button id="page:theme" type="button" hidden { "Theme" }
            }
            search hidden {
                input id="page:filter" type="search" placeholder="Filter by name, text or hint" aria-label="Filter tools"
                    aria-keyshortcuts="/" autocomplete="off" autocapitalize="none" spellcheck="false";
                kbd aria-hidden="true" { "/" }
                button id="page:menu" type="button" aria-controls="page:index" aria-expanded="false" { "Index" }
            }
            p id="page:count" role="status" { (counted(tools.len(), "tool")) }
            ul id="page:index" {
                @for tool in tools {
                    li { a href={ "#" (tool.anchor) } title=(visible(&tool.summary())) { (breakable(tool.tool.name())) } } "\n"
                }
            }
        }
        main {
            p id="page:none" hidden { "No tool matches the filter." }
            @for tool in tools { (article(tool)) "\n" }
        }
        script { (PreEscaped(include_str!("page.js"))) }
    };
    body.into_string() + "\n"
}

/// `name`, with leave to break the line between its words.
fn breakable(name: &str) -> Markup {
    let letters: Vec<_> = visible(name).chars().collect();
    let is_joined = |a: &char, b: &char| {
        !(matches!(a, '_' | '.' | '/') || a.is_lowercase() && b.is_uppercase())
    };
    html! {
        @for (index, word) in letters.chunk_by(is_joined).enumerate() {
            @if index > 0 { wbr; }
            (word.iter().collect::<String>())
        }
    }
}

fn article(reference: &ToolReference) -> Markup {
    let (tool, anchor) = (reference.tool, &reference.anchor);
    let section = |heading, section, side| {
        let prefix = format!("{anchor}:{side}");
        View { section, addresses: Addresses::new(section, &prefix), reference, heading, prefix }
            .render()
    };
    html! {
        article id=(anchor) {
            header {
                h2 { a href={ "#" (anchor) } { (breakable(tool.name())) } }
                @if let Some(title) = tool.title() { " " p.title { (visible(title)) } }
            }
            ul.hints aria-label="Hints" {
                @for hint in &reference.hints {
                    li.assumed[hint.is_assumed] data-hint=(hint.text) { (hint.text) @if hint.is_assumed { " (assumed)" } }
                }
            }
            div.prose { (PreEscaped(prose::html(tool.description().unwrap_or_default()))) }
            (section("Arguments", &reference.arguments, "in"))
            @if let Some(output) = &reference.output { (section("Output", output, "out")) }
            h3 { "Example call" }
            @match &reference.example {
                Some(example) => div.example {
                    button.copy type="button" aria-live="polite" hidden { "Copy" }
                    pre { code { (example) } }
                },
                None => p { "No valid example call was found." },
            }
        }
    }
}

/// One of a tool's schemas, as it stands on the page.
struct View<'a> {
    section: &'a Section,
    addresses: Addresses,
    reference: &'a ToolReference<'a>,
    heading: &'a str,
    /// The address of the heading.
    prefix: String,
}

impl View<'_> {
    fn render(&self) -> Markup {
        html! {
            h3 id=(self.prefix) { (self.heading) }
            @match &self.section.root {
                Some(root) => { p.kind { (self.phrase(&root.kind)) } (self.details(root)) },
                None => @if self.section.tables.is_empty() { p.kind { "None" } },
            }
            @for (index, table) in self.section.tables.iter().enumerate() {
                section.nested[!table.name.is_empty()] id=(self.addresses.tables[index]) {
                    @if !table.name.is_empty() {
                        h4 { a href={ "#" (self.addresses.tables[index]) } { (breakable(&table.name)) } }
                        (self.users(index))
                    }
                    @match &table.values {
                        Some(values) => { p.kind { (self.phrase(&values.kind)) } (self.details(values)) },
                        None => (self.rows(index)),
                    }
                }
            }
        }
    }

    /// Whose table the one at `index` is, with the ways back.
    fn users(&self, index: usize) -> Markup {
        html! {
            p.users {
                "In the " a href={ "#" (self.prefix) } { (self.heading.to_lowercase()) } " of "
                a href={ "#" (self.reference.anchor) } { code { (breakable(self.reference.tool.name())) } }
                @for (position, &(table, row)) in self.addresses.users[index].iter().enumerate() {
                    @let (owner, address) = (&self.section.tables[table], &self.addresses.rows[table][row]);
                    (if position == 0 { ", used by " } else { ", " })
                    @if !owner.name.is_empty() { span { (breakable(&owner.name)) } " › " }
                    a href={ "#" (address) } { code { (breakable(&addresses::name(&owner.rows[row]))) } }
                }
            }
        }
    }

    fn rows(&self, index: usize) -> Markup {
        html! {
            table {
                thead { tr { th { "Name" } th { "Type" } th { "Details" } } }
                tbody {
                    @for (row, address) in self.section.tables[index].rows.iter().zip(&self.addresses.rows[index]) {
                        tr id=(address) {
                            th scope="row" {
                                a href={ "#" (address) } { code { (breakable(&addresses::name(row))) } }
                                @if row.required { " " span.required { "required" } }
                            }
                            td.kind { (self.phrase(&row.kind)) }
                            td { (self.details(row)) }
                        }
                        "\n"
                    }
                }
            }
        }
    }

    fn details(&self, row: &Row) -> Markup {
        html! {
            div.prose { (PreEscaped(prose::html(&row.description))) }
            @if !row.facts.is_empty() {
                ul.facts { @for fact in &row.facts { li { (self.phrase(fact)) } } }
            }
        }
    }

    fn phrase(&self, spans: &[Span]) -> Markup {
        html! {
            @for span in spans {
                @match span {
                    Span::Text(text) => (text),
                    Span::Code(text) => code { (visible(text)) },
                    Span::Table(index) => a href={ "#" (self.addresses.tables[*index]) } { (breakable(self.section.table_name(*index))) },
                }
            }
        }
    }
}

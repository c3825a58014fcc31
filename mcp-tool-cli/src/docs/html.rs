//! The reference as one page that needs no other file.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::phrase::Span;
use super::prose;
use super::reference::ToolReference;
use super::section::{Row, Section};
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
            input id="page:filter" type="search" placeholder="Filter tools" aria-label="Filter tools" hidden;
            p id="page:count" role="status" { (counted(tools.len(), "tool")) }
            ul {
                @for tool in tools {
                    li { a href={ "#" (tool.anchor) } title=(visible(&tool.summary())) { (visible(tool.tool.name())) } } "\n"
                }
            }
        }
        main { @for tool in tools { (article(tool)) "\n" } }
        script { (PreEscaped(include_str!("page.js"))) }
    };
    body.into_string() + "\n"
}

fn article(reference: &ToolReference) -> Markup {
    let (tool, anchor) = (reference.tool, &reference.anchor);
    html! {
        article id=(anchor) {
            h2 { a href={ "#" (anchor) } { (visible(tool.name())) } }
            p.labels {
                @if let Some(title) = tool.title() { strong { (visible(title)) } " " }
                @for hint in &reference.hints { span.hint.danger[*hint == "destructive"] { (hint) } " " }
            }
            (PreEscaped(prose::html(tool.description().unwrap_or_default())))
            (section("Arguments", &reference.arguments, &format!("{anchor}:in")))
            @if let Some(output) = &reference.output {
                (section("Output", output, &format!("{anchor}:out")))
            }
            h3 { "Example call" }
            @match &reference.example {
                Some(example) => pre { code { (example) } },
                None => p { "No valid example call was found." },
            }
        }
    }
}

fn section(heading: &str, section: &Section, anchor: &str) -> Markup {
    let phrase = |spans: &[Span]| {
        html! {
            @for span in spans {
                @match span {
                    Span::Text(text) => (text),
                    Span::Code(text) => code { (visible(text)) },
                    Span::Table(index) => a href={ "#" (anchor) (index) } { (visible(section.table_name(*index))) },
                }
            }
        }
    };
    let details = |row: &Row| {
        html! {
            (PreEscaped(prose::html(&row.description)))
            @if !row.facts.is_empty() {
                ul.facts { @for fact in &row.facts { li { (phrase(fact)) } } }
            }
        }
    };
    html! {
        h3 { (heading) }
        @match &section.root {
            Some(root) => { p.kind { (phrase(&root.kind)) } (details(root)) },
            None => @if section.tables.is_empty() { p.kind { "None" } },
        }
        @for (index, table) in section.tables.iter().enumerate() {
            table id={ (anchor) (index) } {
                @if !table.name.is_empty() { caption { (visible(&table.name)) } }
                thead { tr { th { "Name" } th { "Type" } th { "Details" } } }
                tbody {
                    @for row in &table.rows {
                        tr {
                            th scope="row" { (phrase(&row.name)) @if row.required { " " span.required { "required" } } }
                            td.kind { (phrase(&row.kind)) }
                            td { (details(row)) }
                        }
                        "\n"
                    }
                }
            }
        }
    }
}

//! The reference as GitHub-flavoured Markdown.

use std::fmt::{self, Write};

use super::phrase::Span;
use super::prose;
use super::reference::ToolReference;
use super::table::{Row, Section};
use crate::markdown::{cell_code, code, code_block, escape};

pub fn render(title: Option<&str>, tools: &[ToolReference]) -> Result<String, fmt::Error> {
    let mut out = title.map(|title| format!("# {}\n\n", escape(title))).unwrap_or_default();
    if tools.is_empty() {
        return Ok(out + "There are no tools.\n");
    }
    writeln!(out, "| Tool | Summary |\n|---|---|")?;
    for tool in tools {
        writeln!(
            out,
            "| [{}](#{}) | {} |",
            cell_code(tool.tool.name()),
            tool.anchor,
            escape(&tool.summary())
        )?;
    }
    tools.iter().try_for_each(|tool| write_tool(&mut out, tool))?;
    Ok(out)
}

fn write_tool(out: &mut String, reference: &ToolReference) -> fmt::Result {
    let tool = reference.tool;
    writeln!(out, "\n## {}", code(tool.name()))?;
    let title = tool.title().map(|title| format!("**{}**", escape(title.trim())));
    let hints = reference
        .hints
        .iter()
        .map(|hint| format!("*{}*{}", hint.text, if hint.is_assumed { " (assumed)" } else { "" }));
    writeln!(out, "\n{}", title.into_iter().chain(hints).collect::<Vec<_>>().join(" · "))?;
    if let Some(description) = tool.description() {
        writeln!(out, "\n{}", prose::markdown(description))?;
    }
    write_section(out, "Arguments", &reference.arguments)?;
    if let Some(output) = &reference.output {
        write_section(out, "Output", output)?;
    }
    match &reference.example {
        Some(example) => writeln!(out, "\n**Example call**\n\n{}", code_block("json", example)),
        None => writeln!(out, "\nNo valid example call was found."),
    }
}

fn write_section(out: &mut String, heading: &str, section: &Section) -> fmt::Result {
    match &section.root {
        Some(root) => {
            let details = details(root, section, code, prose::markdown).join("\n\n");
            writeln!(out, "\n**{heading}**: {}", phrase(&root.kind, section, code))?;
            if !details.is_empty() {
                writeln!(out, "\n{details}")?;
            }
        }
        None if section.tables.is_empty() => writeln!(out, "\n**{heading}**: none")?,
        None => writeln!(out, "\n**{heading}**")?,
    }
    for table in &section.tables {
        if let Some(values) = &table.values {
            writeln!(
                out,
                "\nValues of {}: {}",
                code(&table.name),
                phrase(&values.kind, section, code)
            )?;
            for paragraph in details(values, section, code, prose::markdown) {
                writeln!(out, "\n{paragraph}")?;
            }
            continue;
        } else if !table.name.is_empty() {
            writeln!(out, "\nObject {}:", code(&table.name))?;
        }
        writeln!(out, "\n| Name | Type | Required | Details |\n|---|---|---|---|")?;
        for row in &table.rows {
            let [name, kind] =
                [&row.name, &row.kind].map(|spans| phrase(spans, section, cell_code));
            let required = if row.required { "yes" } else { "no" };
            let details = details(row, section, cell_code, prose::cell).join("<br>");
            writeln!(out, "| {name} | {kind} | {required} | {details} |")?;
        }
    }
    Ok(())
}

type Style = fn(&str) -> String;

fn details(row: &Row, section: &Section, code: Style, prose: Style) -> Vec<String> {
    let facts: Vec<_> = row.facts.iter().map(|fact| phrase(fact, section, code)).collect();
    [prose(&row.description), facts.join("; ")]
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect()
}

fn phrase(spans: &[Span], section: &Section, code: Style) -> String {
    let span = |span: &Span| match span {
        Span::Text(text) => escape(text),
        Span::Code(text) => code(text),
        Span::Table(index) if section.tables[*index].values.is_some() => {
            format!("one of {}", code(section.table_name(*index)))
        }
        Span::Table(index) => format!("object {}", code(section.table_name(*index))),
    };
    spans.iter().map(span).collect()
}

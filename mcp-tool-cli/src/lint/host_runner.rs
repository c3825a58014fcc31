//! Applying the rules of the chosen hosts to each tool.

use std::collections::HashMap;

use super::findings::{Findings, Schema};
use super::host_checks::{Check, fault_at, recursive_reference};
use super::hosts::{Host, HostRule, Mark, RULES};
use super::validity::meta_schema_faults;
use crate::tool::{Side, Tool};

/// The rules that were asked for, each with its sum over the tools so far.
pub struct HostRunner {
    rules: Vec<(&'static HostRule, usize)>,
    server_name_length: Option<usize>,
}

impl HostRunner {
    pub fn new(hosts: &[Host], reported: bool, server_name: Option<&str>) -> Self {
        let rules = RULES.iter().filter(|rule| {
            let is_common = rule.marks.contains(&Mark::Common);
            if hosts.is_empty() {
                return is_common;
            }
            let is_trusted = reported || is_common || !rule.marks.contains(&Mark::Reported);
            is_trusted && rule.hosts.iter().any(|host| hosts.contains(host))
        });
        let rules: Vec<_> = rules.map(|rule| (rule, 0)).collect();
        if hosts.iter().any(|host| !rules.iter().any(|(rule, _)| rule.hosts.contains(host))) {
            crate::outcome::note(
                "a host that you named documents no rules; --reported adds those that its users report",
            );
        }
        Self { rules, server_name_length: server_name.map(|name| name.chars().count()) }
    }

    pub fn run(&mut self, tool: Tool, schema: &Schema, findings: &mut Findings) {
        let (document, root) = (schema.document, schema.document.root);
        for (host, sum) in &mut self.rules {
            let host: &'static HostRule = host;
            let side = if host.marks.contains(&Mark::Output) { Side::Output } else { Side::Input };
            if side != schema.side && !host.marks.contains(&Mark::BothSides) {
                continue;
            }
            let mut report = |pointer: &str, fault: String| {
                findings.add(
                    &host.rule,
                    pointer,
                    format!("{fault}; {}", host.consequence),
                    host.fix,
                );
            };
            match &host.check {
                Check::Name(naming) => {
                    if let Some(fault) = naming.fault(tool.name(), self.server_name_length) {
                        report("/name", fault);
                    }
                }
                Check::MetaSchema(draft) if *draft != document.draft => {
                    for (pointer, fault) in meta_schema_faults(root, *draft) {
                        report(&(schema.at(root) + &pointer), fault);
                    }
                }
                Check::PerTool(measure, most) => {
                    let (amount, unit) = measure.of(tool, document);
                    if amount > *most {
                        report("", format!("the tool has {amount} {unit}, more than {most}"));
                    }
                }
                Check::PerServer(measure, most) if *sum <= *most => {
                    let (amount, unit) = measure.of(tool, document);
                    *sum += amount;
                    if *sum > *most {
                        report(
                            "",
                            format!("from this tool on, the server has more than {most} {unit}"),
                        );
                    }
                }
                Check::TitleAndHints => {
                    let hints = &tool.0["annotations"];
                    if tool.title().is_none() {
                        report("", "the tool has no title".to_owned());
                    }
                    if hints["readOnlyHint"] != true && !hints["destructiveHint"].is_boolean() {
                        report("", "the tool does not say whether it reads or destroys".to_owned());
                    }
                }
                Check::Recursion => {
                    if let Some(holder) = recursive_reference(document, root, &mut HashMap::new()) {
                        report(&schema.at(holder), "this schema is recursive".to_owned());
                    }
                }
                check => {
                    for place in &document.places {
                        if let Some(fault) = fault_at(check, place, document) {
                            report(&schema.at(place.schema), fault);
                        }
                    }
                }
            }
        }
    }
}

//! Which sections and workloads the command line asks for.

use crate::Outcome;
use crate::calls::SECTIONS;

pub struct Filter {
    sections: Vec<String>,
    workloads: Vec<String>,
}

impl Filter {
    pub fn new(terms: &[&str]) -> Outcome<Self> {
        if let Some(option) = terms.iter().find(|term| term.starts_with('-')) {
            return Err(format!("unknown option {option}").into());
        }
        let (sections, workloads) = terms
            .iter()
            .map(|term| term.to_string())
            .partition(|term| SECTIONS.iter().any(|section| is_in_group(section.name, term)));
        Ok(Self { sections, workloads })
    }

    pub fn wants_section(&self, name: &str) -> bool {
        self.sections.is_empty() || self.sections.iter().any(|term| is_in_group(name, term))
    }

    pub fn wants_workload(&self, name: &str) -> bool {
        let selects = |term: &String| name == term || name.split('-').any(|word| word == term);
        self.workloads.is_empty() || self.workloads.iter().any(selects)
    }
}

/// `faults` selects `faults-text`, but `text` does not.
fn is_in_group(section: &str, term: &str) -> bool {
    section == term || section.split('-').next() == Some(term)
}

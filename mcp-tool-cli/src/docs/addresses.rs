//! The address of each table and each row on the page, and which rows use each table.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::phrase::Span;
use super::table::{Row, Section};

pub struct Addresses {
    pub tables: Vec<String>,
    /// By table, and then by row.
    pub rows: Vec<Vec<String>>,
    /// For each table, the table and the row of each argument that has its type.
    pub users: Vec<IndexSet<(usize, usize)>>,
}

impl Addresses {
    /// Each address is `prefix` and then names, so that it outlasts changes to other arguments.
    pub fn new(section: &Section, prefix: &str) -> Self {
        let mut taken = HashSet::new();
        let mut claim = |parent: &str, separator: char, name: &str| {
            let is_kept = |c: char| c.is_alphanumeric() || "-_.".contains(c);
            let slug: Vec<_> = name.split(|c| !is_kept(c)).filter(|it| !it.is_empty()).collect();
            let mut address = format!("{parent}{separator}{}", slug.join("-"));
            if !taken.insert(address.clone()) {
                address = format!("{address}~{}", taken.len());
                taken.insert(address.clone());
            }
            address
        };
        let mut addresses = Self {
            tables: Vec::new(),
            rows: Vec::new(),
            users: vec![IndexSet::new(); section.tables.len()],
        };
        for (index, table) in section.tables.iter().enumerate() {
            let own = claim(prefix, '/', &table.name);
            let parent = if table.name.is_empty() { prefix } else { &own };
            addresses
                .rows
                .push(table.rows.iter().map(|row| claim(parent, '.', &name(row))).collect());
            addresses.tables.push(own);
            for (position, row) in table.rows.iter().enumerate() {
                for span in &row.kind {
                    if let Span::Table(used) = span {
                        addresses.users[*used].insert((index, position));
                    }
                }
            }
        }
        addresses
    }
}

/// A row's name as plain text.
pub fn name(row: &Row) -> String {
    let texts = row.name.iter().map(|span| match span {
        Span::Text(text) | Span::Code(text) => text.as_str(),
        Span::Table(_) => "",
    });
    texts.collect()
}

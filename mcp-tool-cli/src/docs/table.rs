//! What the reference says about one schema.

use super::phrase::Phrase;

/// One schema: a sentence about its root where a table cannot say it all, and its objects.
pub struct Section {
    pub root: Option<Row>,
    pub tables: Vec<Table>,
}

/// The properties of one object, or the values of one definition.
#[derive(Default)]
pub struct Table {
    /// Empty for the root.
    pub name: String,
    pub rows: Vec<Row>,
    /// For a long list of values that has a name, the list, in place of rows.
    pub values: Option<Row>,
}

#[derive(Default)]
pub struct Row {
    pub name: Phrase,
    pub kind: Phrase,
    pub required: bool,
    /// Markdown, as its author wrote it.
    pub description: String,
    /// The default, the bounds, the header and so on.
    pub facts: Vec<Phrase>,
}

impl Section {
    /// What a reference to the table at `index` reads as.
    pub fn table_name(&self, index: usize) -> &str {
        Some(self.tables[index].name.as_str())
            .filter(|name| !name.is_empty())
            .unwrap_or("(the root object)")
    }
}

//! Telling the user, briefly, where the module differs from the definitions.

use indexmap::IndexMap;

use crate::text::some_of;

#[derive(Default)]
pub struct Notes(Vec<Note>);

struct Note {
    message: String,
    place: String,
}

impl Notes {
    /// Each message is printed once, with the first few of its places.
    pub fn add(&mut self, message: impl Into<String>, place: &str) {
        self.0.push(Note { message: message.into(), place: place.to_owned() });
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn truncate(&mut self, length: usize) {
        self.0.truncate(length);
    }

    pub fn print(&self) {
        let mut places: IndexMap<_, indexmap::IndexSet<_>> = IndexMap::new();
        for Note { message, place } in &self.0 {
            places
                .entry(message)
                .or_default()
                .extend(Some(place).filter(|place| !place.is_empty()));
        }
        for (message, places) in places {
            crate::outcome::note(&if places.is_empty() {
                message.clone()
            } else {
                format!("{message}: {}", some_of(places))
            });
        }
    }
}

//! Names on the wire.

/// A value of serde's `rename_all`. Serde's own rules are followed, quirks included.
#[derive(Clone, Copy)]
pub(crate) enum Case {
    Lower,
    Upper,
    Pascal,
    Camel,
    Snake,
    ScreamingSnake,
    Kebab,
    ScreamingKebab,
}

impl Case {
    pub(crate) const ALL: [(&str, Self); 8] = [
        ("lowercase", Self::Lower),
        ("UPPERCASE", Self::Upper),
        ("PascalCase", Self::Pascal),
        ("camelCase", Self::Camel),
        ("snake_case", Self::Snake),
        ("SCREAMING_SNAKE_CASE", Self::ScreamingSnake),
        ("kebab-case", Self::Kebab),
        ("SCREAMING-KEBAB-CASE", Self::ScreamingKebab),
    ];

    /// Renames from snake case.
    pub(crate) fn field(self, name: &str) -> String {
        match self {
            Self::Lower | Self::Snake => name.to_owned(),
            Self::Upper | Self::ScreamingSnake => name.to_ascii_uppercase(),
            Self::Pascal => {
                name.split('_').map(|word| first(word, str::make_ascii_uppercase)).collect()
            }
            Self::Camel => first(&Self::Pascal.field(name), str::make_ascii_lowercase),
            Self::Kebab => name.replace('_', "-"),
            Self::ScreamingKebab => Self::Kebab.field(name).to_ascii_uppercase(),
        }
    }

    /// Renames from Pascal case.
    pub(crate) fn variant(self, name: &str) -> String {
        match self {
            Self::Lower => name.to_ascii_lowercase(),
            Self::Upper => name.to_ascii_uppercase(),
            Self::Pascal => name.to_owned(),
            Self::Camel => first(name, str::make_ascii_lowercase),
            _ => self.field(&snake(name, |_, _| true)),
        }
    }
}

/// A tool's default name: `ListHTTPRoutesArgs` gives `list_http_routes`.
pub(crate) fn tool_name(type_name: &str) -> String {
    let stem = ["Args", "Params"].iter().find_map(|suffix| type_name.strip_suffix(suffix));
    let stem = stem.map(|stem| stem.trim_end_matches('_')).filter(|stem| !stem.is_empty());
    snake(stem.unwrap_or(type_name), |before, after| {
        before != '_' && (!before.is_uppercase() || after.is_some_and(char::is_lowercase))
    })
}

/// `starts_word` gets the neighbours of each capital but the first.
fn snake(name: &str, starts_word: impl Fn(char, Option<char>) -> bool) -> String {
    let letters: Vec<_> = name.chars().collect();
    let mut snake = String::new();
    for (index, letter) in letters.iter().enumerate() {
        if index > 0
            && letter.is_uppercase()
            && starts_word(letters[index - 1], letters.get(index + 1).copied())
        {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}

fn first(word: &str, change: fn(&mut str)) -> String {
    let mut word = word.to_owned();
    if let Some(letter) = word.get_mut(..1) {
        change(letter);
    }
    word
}

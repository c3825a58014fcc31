use crate::limits::QUOTED_CHARS;

/// The one of `names` that `wrong` is most likely a slip for, or the first of several as likely.
///
/// Case and separators count for nothing. A name is near if at most a third of its letters differ,
/// or if one of the two holds the other.
pub fn did_you_mean<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing takes quadratic time, and anyone may have written `wrong`.
    if wrong.len() > QUOTED_CHARS {
        return None;
    }
    let wrong = letters_and_digits(wrong);
    let near = names
        .into_iter()
        .filter_map(|name| Some((distance(&wrong, &letters_and_digits(name))?, name)));
    near.min_by_key(|(distance, _)| *distance).map(|(_, name)| name)
}

fn letters_and_digits(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The edits between two names, if they are near.
fn distance(a: &str, b: &str) -> Option<usize> {
    let (shorter, longer) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let (extra, most) = (longer.len() - shorter.len(), longer.len() / 3);
    if shorter.len() >= 3 && longer.contains(shorter) {
        Some(longer.chars().count() - shorter.chars().count())
    } else if extra > most {
        None
    } else {
        Some(strsim::osa_distance(a, b)).filter(|edits| *edits <= most)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: [&str; 4] = ["per_page", "page", "query", "id"];

    #[test]
    fn slips_of_case_order_and_length_are_recognised() {
        assert_eq!(did_you_mean("perPage", NAMES), Some("per_page"));
        assert_eq!(did_you_mean("qeury", NAMES), Some("query"));
        assert_eq!(did_you_mean("search_query", NAMES), Some("query"));
        assert_eq!(did_you_mean("pages", NAMES), Some("page"));
    }

    #[test]
    fn other_words_get_no_suggestion() {
        for wrong in ["limit", "video", "", &"query".repeat(17)] {
            assert_eq!(did_you_mean(wrong, NAMES), None, "{wrong}");
        }
    }
}

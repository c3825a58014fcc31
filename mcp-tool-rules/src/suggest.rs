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
    let (wrong, mut letters) = (letters_and_digits(wrong).collect::<String>(), String::new());
    let mut nearest = (usize::MAX, None);
    for name in names {
        letters.clear();
        letters.extend(letters_and_digits(name));
        if let Some(edits) = distance(&wrong, &letters, nearest.0) {
            nearest = (edits, Some(name));
        }
    }
    nearest.1
}

fn letters_and_digits(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}

/// The edits between two names, if they are near, and fewer than `to_beat`.
fn distance(a: &str, b: &str, to_beat: usize) -> Option<usize> {
    // A server may list thousands of values, and counting letters rules out most of them.
    let at_least = unmatched_letters(a, b);
    let (shorter, longer) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let (extra, most) = (longer.len() - shorter.len(), longer.len() / 3);
    if at_least >= to_beat {
        None
    } else if shorter.len() >= 3 && longer.contains(shorter) {
        Some(longer.chars().count() - shorter.chars().count())
    } else if extra.max(at_least) > most {
        None
    } else {
        Some(strsim::osa_distance(a, b)).filter(|edits| *edits <= most && *edits < to_beat)
    }
}

/// How many letters one name has that the other lacks, or fewer.
fn unmatched_letters(a: &str, b: &str) -> usize {
    let (mut spare, mut lacking) = ([0_u8; 128], 0);
    // Of `a` there are at most `QUOTED_CHARS` bytes.
    a.chars().for_each(|letter| spare[letter as usize % 128] += 1);
    for letter in b.chars() {
        match &mut spare[letter as usize % 128] {
            0 => lacking += 1,
            count => *count -= 1,
        }
    }
    lacking.max(a.chars().count() + lacking - b.chars().count())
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

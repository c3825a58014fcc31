//! RFC 3339 to the letter. Date libraries read more than it allows, or refuse its leap seconds.

use crate::regex::Regex;

pub(super) fn is_date_time(text: &str) -> bool {
    matches!(after_date(text.as_bytes()), Some([b'T' | b't', time @ ..]) if check_time(time).is_some())
}

pub(super) fn is_date(text: &str) -> bool {
    matches!(after_date(text.as_bytes()), Some([]))
}

pub(super) fn is_time(text: &str) -> bool {
    check_time(text.as_bytes()).is_some()
}

pub(super) fn is_duration(text: &str) -> bool {
    static DURATION: Regex = Regex::new(
        "(?x) ^P (?: [0-9]+W
            | (?: [0-9]+Y (?:[0-9]+M (?:[0-9]+D)?)? | [0-9]+M (?:[0-9]+D)? | [0-9]+D )?
              (?: T (?: [0-9]+H (?:[0-9]+M (?:[0-9]+S)?)? | [0-9]+M (?:[0-9]+S)? | [0-9]+S ) )?
        )$",
    );
    text != "P" && DURATION.is_match(text)
}

/// What follows the date at the start of `text`.
fn after_date(text: &[u8]) -> Option<&[u8]> {
    let [c1, c2, y1, y2, b'-', m1, m2, b'-', d1, d2, ref rest @ ..] = *text else { return None };
    let year = number(c1, c2)? * 100 + number(y1, y2)?;
    let days = match number(m1, m2)? {
        2 if year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) => 29,
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => 0,
    };
    (1..=days).contains(&number(d1, d2)?).then_some(rest)
}

fn check_time(text: &[u8]) -> Option<()> {
    let (minutes, &[b':', s1, s2, ref rest @ ..]) = hours_and_minutes(text)? else { return None };
    let offset = match after_fraction(rest) {
        [b'Z' | b'z'] => 0,
        [sign @ (b'+' | b'-'), offset @ ..] => match hours_and_minutes(offset)? {
            (minutes, []) => {
                if *sign == b'-' {
                    -minutes
                } else {
                    minutes
                }
            }
            _ => return None,
        },
        _ => return None,
    };
    let ends_utc_day = || (minutes - offset + 1) % (24 * 60) == 0;
    let second = number(s1, s2)?;
    (second < 60 || (second == 60 && ends_utc_day())).then_some(())
}

/// `hh:mm` in minutes, and what follows it.
fn hours_and_minutes(text: &[u8]) -> Option<(i32, &[u8])> {
    let [h1, h2, b':', m1, m2, ref rest @ ..] = *text else { return None };
    let (hours, minutes) = (number(h1, h2)?, number(m1, m2)?);
    (hours < 24 && minutes < 60).then_some((hours * 60 + minutes, rest))
}

fn after_fraction(text: &[u8]) -> &[u8] {
    let [b'.', b'0'..=b'9', rest @ ..] = text else { return text };
    &rest[rest.iter().take_while(|byte| byte.is_ascii_digit()).count()..]
}

fn number(tens: u8, ones: u8) -> Option<i32> {
    let digit = |byte: u8| byte.is_ascii_digit().then(|| i32::from(byte - b'0'));
    Some(digit(tens)? * 10 + digit(ones)?)
}

//! RFC 3339 to the letter. Date libraries read more than it allows, or refuse its leap seconds.

use crate::regex::Regex;

pub(super) fn is_date_time(text: &str) -> bool {
    text.split_once(['T', 't']).is_some_and(|(date, time)| is_date(date) && is_time(time))
}

pub(super) fn is_date(text: &str) -> bool {
    let Some([year, month, day]) = numbers(text, '-', [4, 2, 2]) else { return false };
    let days = match month {
        2 if year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) => 29,
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => 0,
    };
    (1..=days).contains(&day)
}

pub(super) fn is_time(text: &str) -> bool {
    let Some((clock, offset)) = split_offset(text) else { return false };
    let (clock, fraction) = clock.split_once('.').unwrap_or((clock, "0"));
    let Some([hour @ ..24, minute @ ..60, second @ ..=60]) = numbers(clock, ':', [2, 2, 2]) else {
        return false;
    };
    let ends_utc_day = (hour * 60 + minute - offset + 1).rem_euclid(24 * 60) == 0;
    is_digits(fraction) && (second < 60 || ends_utc_day)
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

/// The time of day, and its offset from UTC in minutes.
fn split_offset(text: &str) -> Option<(&str, i32)> {
    if let Some(clock) = text.strip_suffix(['Z', 'z']) {
        return Some((clock, 0));
    }
    let (clock, offset) = text.split_once(['+', '-'])?;
    let [hours @ ..24, minutes @ ..60] = numbers(offset, ':', [2, 2])? else { return None };
    let sign = if text[clock.len()..].starts_with('-') { -1 } else { 1 };
    Some((clock, sign * (hours * 60 + minutes)))
}

/// Numbers of exactly these widths, between separators.
fn numbers<const N: usize>(text: &str, separator: char, widths: [usize; N]) -> Option<[i32; N]> {
    let (mut parts, mut numbers) = (text.splitn(N, separator), [0; N]);
    for (number, width) in numbers.iter_mut().zip(widths) {
        *number =
            parts.next().filter(|part| part.len() == width && is_digits(part))?.parse().ok()?;
    }
    Some(numbers)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

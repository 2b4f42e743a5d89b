//! The time, and lengths and dates as people type and read them. Dates are in UTC.

use std::sync::{Mutex, PoisonError};

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, ToSpan};

use crate::store;
use crate::text::{UserText, count, join};

pub const MINUTE: SignedDuration = SignedDuration::from_mins(1);
pub const HOUR: SignedDuration = SignedDuration::from_hours(1);
pub const DAY: SignedDuration = SignedDuration::from_hours(24);
pub const WEEK: SignedDuration = SignedDuration::from_hours(7 * 24);
const LONGEST: SignedDuration = SignedDuration::from_hours(60 * 24);

const UNITS: [(&str, SignedDuration); 7] = [
    ("minutes", MINUTE),
    ("mins", MINUTE),
    ("hours", HOUR),
    ("hrs", HOUR),
    ("days", DAY),
    ("weeks", WEEK),
    ("wks", WEEK),
];
const WEEKDAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// The system's time, or in a repeatable run one that stands still. Either can be put forward.
pub struct TimeSource {
    fixed: Option<Timestamp>,
    ahead: Mutex<SignedDuration>,
}

impl TimeSource {
    pub fn new(stands_still: bool) -> Self {
        Self { fixed: stands_still.then(store::now), ahead: Mutex::default() }
    }

    pub fn now(&self) -> Timestamp {
        let ahead = *self.ahead.lock().unwrap_or_else(PoisonError::into_inner);
        self.fixed.unwrap_or_else(store::now) + ahead
    }

    pub fn skip(&self, length: SignedDuration) {
        *self.ahead.lock().unwrap_or_else(PoisonError::into_inner) += length;
    }
}

/// `36h`, `2 days`, `1d 12h`, `1.5 days` or `a week`, of [`LONGEST`] at most.
pub fn length(typed: &str) -> Result<SignedDuration, String> {
    let Some(millis) = sum(&typed.trim().to_lowercase()) else {
        let typed = UserText::echo(typed);
        return Err(format!("“{typed}” is not a length of time. Try `36h`, `2 days` or `1d 12h`."));
    };
    let length = Some(SignedDuration::from_millis(millis.round() as i64));
    let too_long = || format!("That is too long: the most is {}.", spell(LONGEST));
    length.filter(|length| *length <= LONGEST).ok_or_else(too_long)
}

/// In milliseconds, and of any size.
fn sum(text: &str) -> Option<f64> {
    if text == "0" {
        return Some(0.0);
    }
    let one = text.strip_prefix("a ").or(text.strip_prefix("an ")).map(|rest| format!("1 {rest}"));
    let text = one.as_deref().unwrap_or(text).replace(" and ", " ").replace(", ", " ");
    let (mut rest, mut total) = (text.as_str(), None);
    while !rest.is_empty() {
        let (number, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && c != '.')?);
        let after = after.trim_start();
        let (unit, after) =
            after.split_at(after.find(|c: char| !c.is_alphabetic()).unwrap_or(after.len()));
        let (_, size) =
            UNITS.iter().find(|(name, _)| !unit.is_empty() && name.starts_with(unit))?;
        *total.get_or_insert(0.0) += number.parse::<f64>().ok()? * size.as_millis_f64();
        rest = after.trim_start();
    }
    total
}

/// A moment ahead: a length of time from `now`, or the start of `2027-01-03`, `3 Jan`, `Monday` or
/// `tomorrow`.
pub fn moment(typed: &str, now: Timestamp) -> Result<Timestamp, String> {
    let text = typed.to_lowercase();
    let text = join(
        text.split_whitespace().skip_while(|word| ["until", "till", "for", "next"].contains(word)),
        " ",
    );
    let start_of = |day: Date| Some(day.to_zoned(TimeZone::UTC).ok()?.timestamp());
    let at = match (day(&text, now).and_then(start_of), sum(&text)) {
        (Some(at), _) => at,
        (None, Some(_)) => now + length(&text)?,
        (None, None) => {
            let typed = UserText::echo(typed);
            return Err(format!(
                "“{typed}” is not a date or a length of time. Try `Monday`, `3 Jan` or `5 days`."
            ));
        }
    };
    if at <= now {
        return Err(format!("{} has passed.", show(at)));
    } else if at > now + LONGEST {
        return Err(format!("{} is too far off: the most is {}.", show(at), spell(LONGEST)));
    }
    Ok(at)
}

fn day(text: &str, now: Timestamp) -> Option<Date> {
    let today = now.to_zoned(TimeZone::UTC).date();
    let mut coming = today.series(1.day()).skip(1).take(366);
    let nth = |names: &[&str], word: &str| {
        (1..)
            .zip(names)
            .find(|(_, name)| word.len() >= 3 && name.starts_with(word))
            .map(|(nth, _)| nth)
    };
    let number = |word: &str| word.trim_end_matches(char::is_alphabetic).parse::<i8>().ok();
    match text.split_whitespace().collect::<Vec<_>>()[..] {
        ["tomorrow"] => coming.next(),
        [word] => match nth(&WEEKDAYS, word) {
            Some(weekday) => coming.find(|day| day.weekday().to_monday_one_offset() == weekday),
            None => word.parse().ok(),
        },
        [first, second] => {
            let wanted = nth(&MONTHS, second)
                .zip(number(first))
                .or(nth(&MONTHS, first).zip(number(second)))?;
            coming.find(|day| (day.month(), day.day()) == wanted)
        }
        _ => None,
    }
}

/// "2 days", "36 hours", "1 hour 30 minutes".
pub fn spell(length: SignedDuration) -> String {
    let (hours, minutes) = (length.as_hours(), length.as_mins() % 60);
    let days = if (hours % 24, minutes) == (0, 0) || length >= 3 * DAY { hours / 24 } else { 0 };
    let parts = [
        (days, "day", "days"),
        (hours - days * 24, "hour", "hours"),
        (minutes, "minute", "minutes"),
    ];
    match join(
        parts.into_iter().filter(|(n, ..)| *n > 0).map(|(n, one, many)| count(n, one, many)),
        " ",
    ) {
        nothing if nothing.is_empty() => "no time".into(),
        words => words,
    }
}

/// Discord shows it in each reader's own time zone, and counts down to it.
pub fn show(at: Timestamp) -> String {
    format!("<t:{0}:f> (<t:{0}:R>)", at.as_second())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(text: &str) -> Timestamp {
        text.parse().unwrap()
    }

    #[test]
    fn a_length_is_read_as_people_type_it() {
        for typed in ["36h", "36 Hours", "1d12h", "1 day and 12 hrs", "1.5 days", "2160 min"] {
            assert_eq!(length(typed), Ok(36 * HOUR), "{typed}");
        }
        assert_eq!(length("a week"), Ok(7 * DAY));
        for typed in ["", "36", "h", "-1h", "2 months", "1,5 days", "1..2h", "1e9h", "61d", "é"] {
            assert!(length(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn a_date_is_its_next_coming() {
        let friday = at("2026-12-25T07:00Z");
        for typed in ["2027-01-01", "1 Jan", "january 1st", "Fri", "until next Friday"] {
            assert_eq!(moment(typed, friday), Ok(at("2027-01-01T00:00Z")), "{typed}");
        }
        assert_eq!(moment("2 days", friday), Ok(at("2026-12-27T07:00Z")));
        for (typed, why) in
            [("2026-12-01", "passed"), ("1 June", "too far"), ("31 Feb", "not a date")]
        {
            assert!(moment(typed, friday).unwrap_err().contains(why), "{typed}");
        }
    }

    #[test]
    fn a_length_is_spelt_in_the_units_that_people_use() {
        let spelt = [2 * DAY, 36 * HOUR, 90 * MINUTE, 4 * DAY + HOUR].map(spell);
        assert_eq!(spelt, ["2 days", "36 hours", "1 hour 30 minutes", "4 days 1 hour"]);
    }
}

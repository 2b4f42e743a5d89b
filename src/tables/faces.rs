//! Checks that a table's ranges and its die fit each other, and finds the die if none is named.

use super::error::TableError;
use super::span::{Span, is_date};
use crate::dice::Expr;
use crate::text::UserText;

/// A heading on the axis that is rolled, and the row of the file that it is in.
pub struct RolledHeading<'a> {
    pub row: usize,
    pub text: &'a str,
}

pub fn date_error(row: usize, text: &str) -> TableError {
    let cause = format!(
        "“{}” looks like a date or a time that a spreadsheet made out of something like 1-3 or \
         2:1. Format those cells as text and type them again, or write `1 to 3`.",
        UserText::echo(text)
    );
    TableError::at(row, cause)
}

fn span_of(key: &RolledHeading<'_>) -> Result<Span, TableError> {
    // A date that has lost its format is a count of days since 1900.
    let day_count = |span: &Span| span.low == span.high && (36_526..60_000).contains(&span.low);
    let text = UserText::echo(key.text);
    let cause = match Span::read(key.text) {
        Some(span) if !day_count(&span) => return Ok(span),
        Some(_) => return Err(date_error(key.row, key.text)),
        None if is_date(key.text) => return Err(date_error(key.row, key.text)),
        None if key.text.is_empty() => "the roll is missing from the first column.".to_owned(),
        None if key.text.starts_with(['?', '=', '\u{fffd}']) => {
            format!(
                "“{text}” may have lost a ≤ or ≥ when it was saved. Write `0 or less` or `7+`, \
                 or save as CSV UTF-8."
            )
        }
        None => format!(
            "“{text}” is not a roll or a range. Write it like `4`, `1-3`, `7+` or `0 or less`."
        ),
    };
    Err(TableError::at(key.row, cause))
}

/// Each key's range, and the die as it must be read. Gaps and overlaps are refused.
pub fn fit(
    keys: &[RolledHeading<'_>],
    named: Option<Expr>,
) -> Result<(Vec<Span>, Option<Expr>), TableError> {
    let mut spans = keys.iter().map(span_of).collect::<Result<Vec<_>, _>>()?;
    read_noughts(keys, &mut spans);
    let mut sorted: Vec<(Span, usize)> =
        spans.iter().copied().zip(keys.iter().map(|key| key.row)).collect();
    sorted.sort();
    let (Some(&(first, first_row)), Some(&(last, last_row))) = (sorted.first(), sorted.last())
    else {
        return Err(TableError::new("The table has no rows."));
    };
    let die = match named {
        Some(die) => {
            let sides = die.odds()?.max;
            let from_zero = first.low == 0
                && sides == last.high.checked_add(1)
                && matches!(sides, Some(10 | 100 | 1000));
            Some(die.read_from_zero().filter(|_| from_zero).unwrap_or(die))
        }
        None => usual_die(first.low, last.high),
    };
    let next = |roll: i64| die.as_ref().map_or(roll.saturating_add(1), |die| die.modified(roll, 1));
    for &[(before, other), (span, row)] in sorted.array_windows() {
        let neighbour = if other == row { String::new() } else { format!(" in row {other}") };
        if span.low <= before.high {
            return Err(TableError::at(row, format!("{span} overlaps {before}{neighbour}.")));
        }
        if span.low > next(before.high).max(before.high + 1) {
            let gap = Span { low: next(before.high), high: span.low - 1 };
            return Err(TableError::at(
                row,
                format!("there is no result for {gap}, between {before}{neighbour} and {span}."),
            ));
        }
    }
    if let Some(die) = &die {
        let odds = die.odds()?;
        let (least, greatest) = (odds.min.unwrap_or(i64::MIN), odds.max.unwrap_or(i64::MAX));
        let short = |row, gap: Span| {
            TableError::at(row, format!("`{die}` can roll {gap}, which has no result."))
        };
        if least < first.low {
            return Err(short(first_row, Span { low: least, high: greatest.min(first.low - 1) }));
        }
        if greatest > last.high {
            return Err(short(last_row, Span { low: least.max(last.high + 1), high: greatest }));
        }
    }
    Ok((spans, die))
}

/// A lone `00` after 99, or `0` after 9, is the die's top face. A spreadsheet turns `00` into `0`.
fn read_noughts(keys: &[RolledHeading<'_>], spans: &mut [Span]) {
    let top = spans.iter().map(|span| span.high).max().filter(|top| [9, 99, 999].contains(top));
    let last_after_top = match spans {
        [.., before, last] if Some(before.high) == top => Some(last),
        _ => None,
    };
    if let (Some(top), Some(last), Some(key)) = (top, last_after_top, keys.last())
        && key.text.bytes().all(|byte| byte == b'0')
    {
        *last = Span::only(top + 1);
    }
}

/// The die that a table running from `low` to `high` is surely rolled with.
fn usual_die(low: i64, high: i64) -> Option<Expr> {
    let notation = match (low, high) {
        (0, 9 | 99) => format!("d{}z", high + 1),
        (11, 66) | (111, 666) => format!("d{high}"),
        // A d66 has only 36 faces.
        (1, 66 | 666) => format!("d{high}z + 1"),
        (1, 1..=1000) => format!("d{high}"),
        (2..=4, 8..=80) if [4, 6, 8, 10, 12, 20].map(|sides| sides * low).contains(&high) => {
            format!("{low}d{}", high / low)
        }
        _ => return None,
    };
    notation.parse().ok()
}

//! A table's rows or its columns, and finding one by what is typed.

use super::error::TableError;
use super::span::Span;
use crate::text::{UserText, list};

/// A table's row headings, or its column headings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    /// What the headings measure: "Range". It may be empty.
    pub name: String,
    pub headings: Vec<String>,
    /// One for each heading if they are all numbers or ranges, else none.
    pub(super) spans: Vec<Span>,
}

/// The form in which headings are compared, so that `3:1`, `3-1` and `3 to 1` are one.
pub(super) fn fold(heading: &str) -> String {
    let plain = deunicode::deunicode(heading).to_lowercase().replace(" to ", ":").replace(' ', "");
    match plain.split_once(['-', '/']) {
        Some((a, b)) if !a.is_empty() && !b.is_empty() => format!("{a}:{b}"),
        _ => plain,
    }
}

/// Odds such as `3:2` as a number.
fn ratio(heading: &str) -> Option<f64> {
    let folded = fold(heading);
    let (attack, defence) = folded.trim_matches(['<', '>', '=', '+']).split_once(':')?;
    Some(attack.parse::<f64>().ok()? / defence.parse::<f64>().ok()?)
        .filter(|ratio| ratio.is_finite())
}

impl Axis {
    pub fn new(name: &str, headings: impl IntoIterator<Item = impl ToString>) -> Self {
        let headings: Vec<String> =
            headings.into_iter().map(|heading| heading.to_string()).collect();
        let spans: Vec<Span> =
            headings.iter().map(|text| Span::read(text)).collect::<Option<_>>().unwrap_or_default();
        let mut sorted = spans.clone();
        sorted.sort();
        // Odds of 1-2 and 1-1 are not ranges.
        let apart = sorted.is_sorted_by(|a, b| a.high < b.low);
        Self { name: name.to_owned(), headings, spans: if apart { spans } else { Vec::new() } }
    }

    pub fn heading(&self, index: usize) -> &str {
        self.headings.get(index).map_or("", String::as_str)
    }

    /// "Range 5", in markdown.
    pub(super) fn named(&self, index: usize) -> String {
        UserText::new(format!("{} {}", self.name, self.heading(index)).trim()).to_string()
    }

    /// The heading for a roll. A roll off either end takes that end.
    pub(super) fn at(&self, roll: i64) -> Option<usize> {
        let (low, high) = (self.spans.iter().min()?.low, self.spans.iter().max()?.high);
        self.spans.iter().position(|span| span.holds(roll.clamp(low, high)))
    }

    pub(super) fn holds(&self, roll: i64) -> bool {
        self.spans.iter().any(|span| span.holds(roll))
    }

    pub fn knows(&self, typed: &str) -> bool {
        self.find(typed, "", false).is_ok()
    }

    /// The heading that `typed` names, and whether `typed` had to be rounded to reach it. Only on
    /// an axis that is `rolled` does a number off the end take that end.
    pub(super) fn find(
        &self,
        typed: &str,
        what: &str,
        rolled: bool,
    ) -> Result<(usize, bool), TableError> {
        let wanted = fold(typed);
        let only = |fits: &dyn Fn(&str) -> bool| {
            let mut found =
                self.headings.iter().enumerate().filter(|(_, heading)| fits(&fold(heading)));
            found.next().filter(|_| found.next().is_none()).map(|(index, _)| (index, false))
        };
        let by_number = || {
            let span = Span::read(typed)
                .filter(|span| span.low == span.high || self.spans.contains(span))?;
            let roll = if typed.trim() == "00" && !self.holds(0) { 100 } else { span.low };
            Some((self.at(roll)?, !self.holds(roll))).filter(|&(_, beyond)| rolled || !beyond)
        };
        let by_start = || {
            only(&|heading| heading.starts_with(&wanted))
                .filter(|_| wanted.contains(char::is_alphabetic))
        };
        let found = only(&|heading| heading == wanted)
            .or_else(by_number)
            .or_else(|| self.by_odds(typed))
            .or_else(by_start);
        found.ok_or_else(|| {
            let shown =
                self.headings.iter().take(25).map(|heading| UserText::echo(heading).to_string());
            let more = (self.headings.len() > 25).then(|| "another".to_owned());
            TableError::new(format!(
                "There is no {what} “{}”. Use {}.",
                UserText::echo(typed),
                list(shown.chain(more), "or")
            ))
        })
    }

    /// Strengths such as `14:5` round down to a column of odds, in the defender's favour.
    fn by_odds(&self, typed: &str) -> Option<(usize, bool)> {
        let asked = ratio(typed)?;
        let columns = self
            .headings
            .iter()
            .enumerate()
            .filter_map(|(index, heading)| Some((index, ratio(heading)?)));
        let (index, _) =
            columns.filter(|&(_, odds)| odds <= asked + 1e-9).max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((index, true))
    }
}

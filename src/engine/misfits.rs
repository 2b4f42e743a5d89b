//! Finding in one reading all that is not TOML in a scenario file, or does not fit its game's keys.

use std::collections::BTreeSet;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer, Error};

use super::mistakes::{MOST_LISTED, Mistakes, ScenarioError};
use super::names::find;

/// The lines that are not TOML. Each is blanked to find the next, for as long as it stands alone:
/// past a line that opens or closes something, the parser would find mistakes that are not there.
fn broken_lines(text: &str) -> Mistakes {
    let (mut lines, mut found) = (text.lines().collect::<Vec<_>>(), Mistakes::default());
    let mut text = text.to_owned();
    while let Some(error) = DeTable::parse(&text).err().filter(|_| found.count() < MOST_LISTED) {
        let mistake = mistake_of(&text, &error);
        let line = mistake.line.and_then(|line| lines.get_mut(line - 1));
        found.add(mistake);
        // A fault at the very start of a line belongs to an earlier one.
        let before = error.span().and_then(|span| text.get(..span.start)?.rsplit('\n').next());
        let is_own = before.is_some_and(|before| !before.trim().is_empty());
        let stands_alone = |line: &str| !line.contains(['[', ']']) && !line.contains("\"\"\"");
        let Some(line) = line.filter(|line| is_own && stands_alone(line)) else { break };
        *line = "";
        text = lines.join("\n");
    }
    found
}

type Document<'t> = Spanned<DeTable<'t>>;

/// The keys and values of a file that do not fit its game, each taken out so that the rest can be
/// checked.
pub(super) struct Misfits<'t> {
    text: &'t str,
    found: Mistakes,
    /// The lines near each loss. What is wrong there may be only that loss.
    doubtful: BTreeSet<usize>,
}

impl<'t> Misfits<'t> {
    /// Calls `read` until it takes what is left of the file, or nothing more can be taken out.
    pub fn take_out(
        text: &'t str,
        read: &mut dyn FnMut(Deserializer<'t>) -> Result<(), Error>,
    ) -> Self {
        let mut misfits = Self { text, found: Mistakes::default(), doubtful: BTreeSet::new() };
        let Ok(mut document) = DeTable::parse(text) else {
            return Self { found: broken_lines(text), ..misfits };
        };
        // A loss can cause a few more, which are not listed.
        for _ in 0..4 * MOST_LISTED {
            let Err(error) = read(document.clone().into()) else { break };
            let mistake = mistake_of(text, &error);
            let follows = error.message().starts_with("missing field")
                || error.message().starts_with("invalid length");
            if !(follows && misfits.is_doubtful(&mistake)) {
                misfits.found.add(mistake);
            }
            if misfits.found.count() >= MOST_LISTED || !misfits.mend(&mut document, &error) {
                break;
            }
        }
        misfits
    }

    /// These mistakes with those of `checked`, which is `None` if too little was left to check.
    pub fn and<T>(mut self, checked: Option<Result<T, ScenarioError>>) -> Result<T, ScenarioError> {
        match checked {
            Some(checked) if self.found.count() == 0 => return checked,
            Some(Err(error)) => {
                for mistake in error.each() {
                    if !self.is_doubtful(mistake) {
                        self.found.add(ScenarioError::on(mistake.line, &mistake.cause));
                    }
                }
            }
            _ => {}
        }
        Err(self.found.listed())
    }

    fn is_doubtful(&self, mistake: &ScenarioError) -> bool {
        mistake.line.map_or(!self.doubtful.is_empty(), |line| self.doubtful.contains(&line))
    }

    fn mend(&mut self, document: &mut Document<'t>, error: &Error) -> bool {
        let (Some(place), start) = (error.span(), document.span().start) else { return false };
        let fault = Fault { place, meant: meant_word(error.message()) };
        let Some(offsets) = fault.mend_table(document.get_mut(), start, true) else { return false };
        let ends: Vec<_> = self.text.match_indices('\n').map(|(at, _)| at).collect();
        self.doubtful.extend(offsets.iter().map(|at| ends.partition_point(|end| end < at) + 1));
        true
    }
}

/// Where something does not fit, and the word that was probably meant there.
struct Fault<'e> {
    place: Range<usize>,
    meant: Option<&'e str>,
}

impl Fault<'_> {
    /// Respells the key at fault, or takes out the innermost value. Gives the offsets now in doubt.
    fn mend_table(
        &self,
        table: &mut DeTable<'_>,
        start: usize,
        is_root: bool,
    ) -> Option<Vec<usize>> {
        let keys: Vec<_> = table.keys().cloned().collect();
        for key in &keys {
            let value = table.get_mut(key)?;
            let mended = self.mend_value(value);
            // A table's keys describe one thing, but the file's own do not bear on each other.
            let sections = value.get_ref().as_array().into_iter().flatten().map(Spanned::span);
            let own_lines = || {
                let spans: Vec<_> = match is_root {
                    true => sections.chain([key.span()]).collect(),
                    false => keys.iter().map(Spanned::span).collect(),
                };
                spans.iter().map(|span| span.start).chain([start]).collect()
            };
            match mended {
                Some(Mended::Within(offsets)) => return Some(offsets),
                Some(Mended::Shortened) => return Some(own_lines()),
                None if key.span() != self.place && value.span() != self.place => continue,
                None => {}
            }
            let (doubtful, value) = (own_lines(), table.remove(key)?);
            let meant = self.meant.filter(|meant| !table.contains_key(*meant));
            let Some(meant) = meant.filter(|_| key.span() == self.place) else {
                return Some(doubtful);
            };
            table.insert(Spanned::new(key.span(), meant.to_owned().into()), value);
            return Some(Vec::new());
        }
        None
    }

    fn mend_value(&self, value: &mut Spanned<DeValue<'_>>) -> Option<Mended> {
        let start = value.span().start;
        match value.get_mut() {
            DeValue::Table(table) => self.mend_table(table, start, false).map(Mended::Within),
            DeValue::Array(items) => {
                if let Some(mended) = items.iter_mut().find_map(|item| self.mend_value(item)) {
                    return Some(mended);
                }
                let nth = items.iter().position(|item| item.span() == self.place)?;
                let mut kept = items.to_vec();
                kept.remove(nth);
                *items = kept.into_iter().collect();
                Some(Mended::Shortened)
            }
            _ => None,
        }
    }
}

enum Mended {
    /// A table inside the value was mended, with these offsets now in doubt.
    Within(Vec<usize>),
    /// The value is an array, and lost an item.
    Shortened,
}

fn mistake_of(text: &str, error: &Error) -> ScenarioError {
    let cause = with_advice(error.message());
    match error.span() {
        Some(span) => ScenarioError::at(text, span.start, cause),
        None => ScenarioError::new(cause),
    }
}

/// Of the words that serde lists after one that it does not know, the one that was probably meant.
fn meant_word(message: &str) -> Option<&str> {
    let (fault, known) = message.strip_prefix("unknown ")?.split_once(", expected ")?;
    let known = known.split('`').skip(1).step_by(2).map(|word| (word, word));
    find(fault.split('`').nth(1)?, known).likeliest()
}

fn with_advice(message: &str) -> String {
    match meant_word(message).zip(message.split_once(", expected ")) {
        Some((word, (fault, _))) => format!("{fault}; did you mean `{word}`?"),
        None => in_plain_words(message),
    }
}

/// serde names the Rust type that it wanted.
fn in_plain_words(message: &str) -> String {
    let Some((fault, wanted)) = message.rsplit_once(", expected ") else {
        return message.to_owned();
    };
    let wanted = match wanted.trim() {
        "u8" => "a whole number from 0 to 255",
        "i8" => "a whole number from -128 to 127",
        "u16" => "a whole number from 0 to 65535",
        "i16" => "a whole number from -32768 to 32767",
        "u32" | "u64" | "usize" => "a whole number, 0 or more",
        "i32" | "i64" => "a whole number",
        "f32" | "f64" => "a number",
        "a tuple of size 2" => "an array of length 2",
        "a boolean" => "true or false",
        other => other,
    };
    format!("{fault}, expected {wanted}")
}

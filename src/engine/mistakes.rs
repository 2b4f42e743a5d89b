//! What is wrong with a scenario file.

use std::fmt::{self, Display};

use crate::text::join;

/// A file with more than this is of the wrong kind, and a longer list would not be read.
pub(super) const MOST_LISTED: usize = 30;

/// A mistake in a scenario file, with any others that it has. A cause is plain text, not markdown.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ScenarioError {
    pub line: Option<usize>,
    pub cause: String,
    /// Those further down the file. [`Mistakes`] gathers them.
    pub others: Vec<ScenarioError>,
}

/// One mistake to a line.
impl Display for ScenarioError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&join(self.each().map(Self::alone), "\n"))
    }
}

impl ScenarioError {
    pub fn new(cause: impl Into<String>) -> Self {
        Self::on(None, cause)
    }

    pub fn on(line: Option<usize>, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into(), others: Vec::new() }
    }

    pub fn each(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(&self.others)
    }

    /// This mistake's line and cause, without the others.
    pub fn alone(&self) -> String {
        self.line.map(|n| format!("line {n}: ")).unwrap_or_default() + &self.cause
    }

    /// A mistake at byte `offset` of `text`.
    pub fn at(text: &str, offset: usize, cause: impl Into<String>) -> Self {
        let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        Self::on(Some(line), cause)
    }
}

/// The mistakes found so far. A check notes its own here, and the reading goes on.
#[derive(Default)]
pub struct Mistakes(Vec<ScenarioError>);

impl Mistakes {
    pub fn add(&mut self, error: ScenarioError) {
        self.0.extend(error.each().map(|it| ScenarioError::on(it.line, &it.cause)));
    }

    /// The value, or `None` once its mistake is noted.
    pub fn note<T>(&mut self, checked: Result<T, ScenarioError>) -> Option<T> {
        checked.map_err(|error| self.add(error)).ok()
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The end of a reading: its result if nothing was noted, or else every mistake by line.
    pub fn or<T>(mut self, last: Result<T, ScenarioError>) -> Result<T, ScenarioError> {
        match last {
            Ok(value) if self.0.is_empty() => Ok(value),
            last => {
                self.note(last);
                Err(self.listed())
            }
        }
    }

    pub(super) fn listed(mut self) -> ScenarioError {
        self.0.sort_by_key(|it| it.line);
        self.0.dedup();
        let mut all = self.0.into_iter().take(MOST_LISTED);
        let first = all.next().unwrap_or_else(|| ScenarioError::new("the file cannot be read"));
        ScenarioError { others: all.collect(), ..first }
    }
}

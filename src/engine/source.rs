//! Reading a scenario file: the checks that every game makes, each giving its mistake a line.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;
use toml::Spanned;

use super::misfits::Misfits;
use super::par::Par;
use super::{Mistakes, ScenarioError, Side};

/// Up to 40 lower-case ASCII letters, digits and hyphens: `quiberon-bay`.
pub fn is_id(text: &str) -> bool {
    (1..=40).contains(&text.len()) && text.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-'))
}

/// The text of a scenario file that is being checked.
#[derive(Clone, Copy)]
pub struct SourceFile<'t>(pub &'t str);

impl SourceFile<'_> {
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, ScenarioError> {
        self.check(|file, _| Ok(file))
    }

    /// Reads the file and builds from it. Keys and values that do not fit are left out, so that
    /// their mistakes are listed together with those that `build` notes or returns.
    pub fn check<F: DeserializeOwned, T>(
        &self,
        build: impl FnOnce(F, &mut Mistakes) -> Result<T, ScenarioError>,
    ) -> Result<T, ScenarioError> {
        let mut file = None;
        let misfits = Misfits::take_out(self.0, &mut |document| {
            F::deserialize(document).map(|read| file = Some(read))
        });
        let mut mistakes = Mistakes::default();
        let built = file.map(|file| build(file, &mut mistakes));
        misfits.and(built.map(|built| mistakes.or(built)))
    }

    pub fn fault<T>(&self, at: &Spanned<T>, cause: impl Display) -> ScenarioError {
        ScenarioError::at(self.0, at.span().start, cause.to_string())
    }

    pub fn ensure<T>(
        &self,
        holds: bool,
        at: &Spanned<T>,
        cause: impl Display,
    ) -> Result<(), ScenarioError> {
        if holds { Ok(()) } else { Err(self.fault(at, cause)) }
    }

    pub fn within<N: PartialOrd + Display + Copy>(
        &self,
        number: &Spanned<N>,
        what: &str,
        range: RangeInclusive<N>,
    ) -> Result<N, ScenarioError> {
        let cause = format_args!("{what} must be from {} to {}", range.start(), range.end());
        self.ensure(range.contains(number.get_ref()), number, cause).map(|()| *number.get_ref())
    }

    pub fn id(&self, id: &Spanned<String>) -> Result<String, ScenarioError> {
        let text = id.get_ref().trim();
        let cause = "an id is up to 40 lower-case letters, digits and hyphens, such as my-battle";
        self.ensure(is_id(text), id, cause).map(|()| text.to_owned())
    }

    /// The text, trimmed, if it has so many characters.
    pub fn text(
        &self,
        text: &Spanned<String>,
        key: &str,
        lengths: RangeInclusive<usize>,
    ) -> Result<String, ScenarioError> {
        let (trimmed, least, most) = (text.get_ref().trim(), lengths.start(), lengths.end());
        let cause = format_args!("{key} holds from {least} to {most} characters");
        self.ensure(lengths.contains(&trimmed.chars().count()), text, cause)?;
        Ok(trimmed.to_owned())
    }

    pub fn title(&self, title: &Spanned<String>) -> Result<String, ScenarioError> {
        self.text(title, "title", 1..=60)
    }

    pub fn par(&self, text: &Spanned<String>, sides: &[Side]) -> Result<Par, ScenarioError> {
        Par::read(text.get_ref(), sides).map_err(|cause| self.fault(text, cause))
    }

    pub fn at_most<T>(
        &self,
        entries: &[Spanned<T>],
        most: usize,
        what: &str,
    ) -> Result<(), ScenarioError> {
        entries.get(most).map_or(Ok(()), |extra| {
            Err(self.fault(extra, format!("there may be {most} {what} at most")))
        })
    }
}

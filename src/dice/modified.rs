//! A number with named modifiers. The total and its explanation come from one list.

use std::fmt::{self, Display};

/// A starting value, and each reason `M` that changed it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Modified<M> {
    base: i32,
    modifiers: Vec<(M, i32)>,
}

/// A [`Modified`] whose starting value is a die.
pub type Roll<M> = Modified<M>;

impl<M> Modified<M> {
    pub fn new(base: impl Into<i32>) -> Self {
        Self { base: base.into(), modifiers: Vec::new() }
    }

    pub fn with(mut self, why: M, amount: impl Into<i32>) -> Self {
        let amount = amount.into();
        if amount != 0 {
            self.modifiers.push((why, amount));
        }
        self
    }

    pub fn with_if(self, applies: bool, why: M, amount: impl Into<i32>) -> Self {
        if applies { self.with(why, amount) } else { self }
    }

    /// The same modifiers on a die, so that odds can be worked out before it is rolled.
    pub fn on(self, die: impl Into<i32>) -> Self {
        Self { base: die.into(), ..self }
    }

    pub fn base(&self) -> i32 {
        self.base
    }

    pub fn net(&self) -> i32 {
        self.modifiers.iter().map(|&(_, amount)| amount).sum()
    }

    pub fn total(&self) -> i32 {
        self.base + self.net()
    }
}

/// "5, British +1, windward -1 = 5", or "5" alone.
impl<M: Display> Display for Modified<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.base)?;
        for (why, amount) in &self.modifiers {
            write!(f, ", {why} {amount:+}")?;
        }
        if self.modifiers.is_empty() { Ok(()) } else { write!(f, " = {}", self.total()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_modifiers_that_count_are_named() {
        let roll = Roll::new(5)
            .with("British", 1)
            .with("Audacity", 0)
            .with_if(false, "calm", -2)
            .with("windward", -2);
        assert_eq!(roll.to_string(), "5, British +1, windward -2 = 4");
        assert_eq!(Roll::<&str>::new(7).to_string(), "7");
    }
}

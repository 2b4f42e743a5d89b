//! One rule run on its own, for people at a real table. A game describes its inputs as data, so
//! that no front end names a game.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::Refusal;
use crate::dice::{Dice, Percent};
use crate::tables::{Place, Table};
use crate::text::{UserText, capitalise, join};

/// One rule that `/umpire` can run on its own.
pub struct Procedure {
    /// One lower-case word.
    pub name: &'static str,
    /// At most 100 characters.
    pub description: &'static str,
    /// Required ones first, and 23 at most. `dice` and `private` are added to every procedure.
    pub inputs: &'static [Input],
    pub run: fn(&Inputs, &mut Hand<'_>) -> Result<Ruling, Refusal>,
}

/// One thing that a procedure asks for.
pub struct Input {
    pub name: &'static str,
    /// At most 100 characters.
    pub description: &'static str,
    pub kind: InputKind,
    pub required: bool,
}

/// The values that an input takes.
#[derive(Clone, Copy)]
pub enum InputKind {
    Number {
        least: i16,
        most: i16,
    },
    Flag,
    /// One of these, at most 25.
    Word(&'static [&'static str]),
    /// Up to 100 characters, which the procedure reads for itself.
    Text,
}

impl Input {
    pub const fn number(
        name: &'static str,
        description: &'static str,
        least: i16,
        most: i16,
    ) -> Self {
        Self { name, description, kind: InputKind::Number { least, most }, required: false }
    }

    pub const fn flag(name: &'static str, description: &'static str) -> Self {
        Self { name, description, kind: InputKind::Flag, required: false }
    }

    pub const fn word(
        name: &'static str,
        description: &'static str,
        words: &'static [&'static str],
    ) -> Self {
        Self { name, description, kind: InputKind::Word(words), required: false }
    }

    pub const fn text(name: &'static str, description: &'static str) -> Self {
        Self { name, description, kind: InputKind::Text, required: false }
    }

    pub const fn required(self) -> Self {
        Self { required: true, ..self }
    }
}

/// What was given for each input, as text that is known to fit its kind.
pub struct Inputs(pub Vec<(&'static str, String)>);

impl Inputs {
    pub fn word(&self, input: &Input) -> Option<&str> {
        self.0.iter().find(|(name, _)| *name == input.name).map(|(_, value)| value.as_str())
    }

    pub fn number<N: std::str::FromStr>(&self, input: &Input) -> Option<N> {
        self.word(input)?.parse().ok()
    }

    pub fn flag(&self, input: &Input) -> bool {
        self.word(input) == Some("true")
    }
}

/// The dice that were thrown at the table, in order, and then the bot's own.
pub struct Hand<'a> {
    typed: VecDeque<u8>,
    used: Vec<u8>,
    dice: &'a mut Dice,
    purpose: &'a str,
}

impl<'a> Hand<'a> {
    pub fn new(typed: &str, dice: &'a mut Dice, purpose: &'a str) -> Result<Self, Refusal> {
        let face = |word: &str| {
            let why = || {
                format!(
                    "“{}” is not a die's face. Give the dice in order, like `dice:3 7`.",
                    UserText::echo(word)
                )
            };
            word.parse().map_err(|_| Refusal::new(why()))
        };
        let words = typed
            .split(|c: char| c.is_whitespace() || ",;".contains(c))
            .filter(|word| !word.is_empty());
        Ok(Self {
            typed: words.map(face).collect::<Result<_, _>>()?,
            used: Vec::new(),
            dice,
            purpose,
        })
    }

    /// The next die, which reads `faces`.
    pub fn die(&mut self, faces: RangeInclusive<u8>) -> Result<u8, Refusal> {
        let (low, high) = (*faces.start(), *faces.end());
        match self.typed.pop_front() {
            Some(face) if faces.contains(&face) => {
                self.used.push(face);
                Ok(face)
            }
            Some(face) => Err(Refusal::new(format!(
                "This die reads {low} to {high}, so it cannot show {face}."
            ))),
            None => Ok(low + self.dice.draw(faces.len() as u32, self.purpose) as u8),
        }
    }

    /// Says which dice were typed in, so that nobody takes them for the bot's.
    pub fn account(&self) -> Option<String> {
        let used =
            (!self.used.is_empty()).then(|| format!("Dice typed in: {}.", join(&self.used, ", ")));
        let spare = (!self.typed.is_empty())
            .then(|| format!("Typed in but not needed: {}.", join(&self.typed, ", ")));
        used.into_iter().chain(spare).reduce(|used, spare| format!("{used} {spare}"))
    }
}

/// A procedure's outcome, in markdown.
pub struct Ruling {
    /// What happened: "2 hull hits".
    pub verdict: String,
    /// Each step, with its dice and each modifier by name.
    pub steps: Vec<String>,
    /// What might have happened, before any die was thrown.
    pub odds: Vec<String>,
    /// The table that was read, and where.
    pub table: Option<(Table, Place)>,
}

impl Ruling {
    pub fn new(verdict: &str, steps: Vec<String>, odds: Vec<String>) -> Self {
        Self { verdict: capitalise(verdict), steps, odds, table: None }
    }
}

/// "in irons 20% · 0 MP 80%", from outcomes and their chances, in the order that they first come.
pub fn chances(outcomes: impl IntoIterator<Item = (String, f64)>) -> String {
    let mut merged: Vec<(String, f64)> = Vec::new();
    for (outcome, chance) in outcomes.into_iter().filter(|(_, chance)| *chance > 0.0) {
        match merged.iter_mut().find(|(known, _)| *known == outcome) {
            Some((_, sum)) => *sum += chance,
            None => merged.push((outcome, chance)),
        }
    }
    let whole: f64 = merged.iter().map(|(_, chance)| chance).sum();
    join(
        merged.iter().map(|(outcome, chance)| format!("{outcome} {}", Percent(chance / whole))),
        " · ",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_dice_come_first_and_are_owned_up_to() {
        let mut dice = Dice::loaded([4]);
        let mut hand = Hand::new("3, 0", &mut dice, "test").unwrap();
        assert_eq!(hand.die(1..=6), Ok(3));
        assert_eq!(hand.account().unwrap(), "Dice typed in: 3. Typed in but not needed: 0.");
        assert_eq!(hand.die(1..=6).unwrap_err().why, "This die reads 1 to 6, so it cannot show 0.");
        assert_eq!(hand.die(1..=6), Ok(5));
    }

    #[test]
    fn like_outcomes_are_added_together() {
        let outcomes = [("miss", 0.25), ("hit", 0.5), ("sunk", 0.0), ("miss", 0.25)];
        assert_eq!(
            chances(outcomes.map(|(outcome, chance)| (outcome.to_owned(), chance))),
            "miss 50% · hit 50%"
        );
    }
}

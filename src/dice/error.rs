//! Why a roll was refused.

use std::fmt::{self, Display};

use super::most;
use super::notation::Rolls;
use crate::text::{UserText, list};

/// A refusal of a roll and, where they can be found, rolls that would work. It displays as
/// markdown.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct DiceError {
    pub(super) fault: Fault,
    pub(super) instead: Option<String>,
    pub(super) meanings: Vec<Meaning>,
}

/// What sets one meaning apart, as words to follow its notation: "as in Avrae".
pub type Sense = &'static str;

/// The sense in which words are only a label.
pub const AS_LABEL: Sense = "as a label";

/// The sense in which a count that makes no sense is a test of the total.
pub const AS_TOTAL: Sense = "as a total";

/// One thing that a refused roll might have meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Meaning {
    pub(super) sense: Sense,
    /// With no label or name, so that it is safe between backticks.
    pub(super) notation: String,
    /// The whole request, to be rolled in place of what was typed.
    pub request: String,
    /// As [`Rolls::asks_secrecy`].
    pub asks_secrecy: bool,
}

impl Meaning {
    pub(super) fn of(sense: Sense, rolls: &Rolls) -> Self {
        let (notation, request) = (format!("{rolls:#}"), rolls.to_string());
        Self { sense, notation, request, asks_secrecy: rolls.asks_secrecy }
    }

    /// For a button that rolls it.
    pub fn caption(&self) -> String {
        match self.sense {
            AS_LABEL => "It is only a label".to_owned(),
            _ => self.notation.clone(),
        }
    }
}

impl DiceError {
    pub fn meanings(&self) -> &[Meaning] {
        &self.meanings
    }
}

impl Display for DiceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The fault and `instead` tell of these two.
        let meanings = self.meanings.iter().filter(|it| ![AS_LABEL, AS_TOTAL].contains(&it.sense));
        let meanings = meanings.map(|it| format!("`{}` {}", it.notation, it.sense));
        let tries = self.instead.iter().map(|roll| format!("`{roll}`")).chain(meanings);
        match list(tries.map(|it| it.trim_end().to_owned()), "or") {
            tries if tries.is_empty() => write!(f, "{}", self.fault),
            tries => write!(f, "{} Try {tries}.", self.fault),
        }
    }
}

impl From<Fault> for DiceError {
    fn from(fault: Fault) -> Self {
        Self { fault, instead: None, meanings: Vec::new() }
    }
}

/// The cause of a [`DiceError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("There are no dice in “{0}”.")]
    NoDice(UserText),
    #[error("Say which dice to roll.")]
    Empty,
    #[error("The dice come first and the label after them.")]
    LabelFirst,
    #[error("Dice are written as their number, a `d` and their faces.")]
    Spelling,
    #[error("“{0}” could be the target of each die, or of the total.")]
    EachOrTotal(UserText),
    #[error(
        "That target cannot be read beside the dice. Give it with the options `at_least:` and \
         `at_most:`, or put `#` before a label."
    )]
    UnreadTarget,
    #[error("Something is missing after “{0}”: a number or some dice should follow.")]
    Unfinished(UserText),
    #[error(
        "“{0}” stands where a number or some dice should be. A label goes after the roll, with \
         no sign before it."
    )]
    NotANumber(UserText),
    #[error(
        "“{0}” looks like part of the roll, but cannot be read as that. If it is a label, put \
         `#` before it."
    )]
    Stray(UserText),
    #[error("“{0}” could be an instruction. If it is a label, put `#` before it.")]
    Instruction(UserText),
    #[error("Dice bots differ on what “{0}” means.")]
    BotsDiffer(UserText),
    #[error("“{0}” is {1}, which Adjutant does not have. If it is a label, put `#` before it.")]
    Foreign(UserText, &'static str),
    #[error("“{0}” hides a roll in another bot. Here, use the option `private:true` or `gm:true`.")]
    Hidden(UserText),
    #[error("A `!` makes dice explode, so it goes straight after them.")]
    LooseBang,
    #[error(
        "Other bots take modifiers in the order typed. Here dice are always rerolled, then \
         explode, then are limited and kept."
    )]
    OutOfOrder,
    #[error("{0}")]
    Mismatch(&'static str),
    #[error(
        "`then` rolls a die for each pass of the stage before it, so that stage needs a target."
    )]
    ChainStart,
    #[error("Between the brackets of a list a comma parts values, so leave it out of thousands.")]
    CommaInList,
    #[error("“{0}” cannot be read inside brackets. To name a modifier, write it like `+2[rake]`.")]
    InBrackets(UserText),
    #[error("A `{0}` is never closed.")]
    Unclosed(char),
    #[error("A `)` has no `(` before it.")]
    Unopened,
    #[error("The number of faces is missing after `d`.")]
    NoFaces,
    #[error("A die needs at least one face. For a d10 read 0-9, write `d10z`.")]
    Faceless,
    #[error("Dice and modifiers take whole numbers. For one and a half times, write `*3/2`.")]
    Decimal,
    #[error("`{0}` needs a number after it.")]
    NoTarget(&'static str),
    #[error("One set of dice takes only one {0}.")]
    Twice(&'static str),
    #[error("`{0}` takes {1}.")]
    Arguments(&'static str, &'static str),
    #[error("That keeps or drops {asked} dice out of {rolled}.")]
    KeepsTooMany { asked: i64, rolled: u32 },
    #[error("Every face would explode, so the roll could never end.")]
    AlwaysExplodes,
    #[error("Every face would be rerolled, so the roll could never end.")]
    AlwaysRerolls,
    #[error("No face of a {die} is `{faces}`, so none would {verb}.")]
    NoSuchFace { die: String, faces: String, verb: &'static str },
    #[error(
        "A comparison straight after dice counts each die that passes, and {0}. Brackets test \
         the total."
    )]
    PointlessCount(String),
    #[error(
        "Use brackets to show what is meant: `(6d6>=5)+1` adds to the dice that pass, and \
         `(2d6)>=5+1` tests a total."
    )]
    UnclearTarget,
    #[error("Put each comparison in brackets of its own.")]
    TwoComparisons,
    #[error("That divides by zero.")]
    DividesByZero,
    #[error("That can divide by zero, so it has no odds.")]
    MayDivideByZero,
    #[error("Numbers and totals go up to a thousand million million (10^15).")]
    TooLarge,
    #[error("A roll holds {} characters at most.", most::CHARACTERS)]
    TooLong,
    #[error("Brackets nest {} deep at most.", most::NESTING)]
    TooDeep,
    #[error("One command makes 1 to {} separate rolls, counting repeats.", most::ROLLS)]
    TooManyRolls,
    #[error("One command rolls {} dice at most, counting repeats.", most::DICE)]
    TooManyDice,
    #[error("One set of dice takes {} modifiers at most.", most::MODIFIERS)]
    TooManyModifiers,
    #[error("A die has {} faces at most.", most::SIDES)]
    TooManySides,
    #[error(
        "The dice were still exploding or being rerolled after {} throws, so the roll is void.",
        most::THROWS
    )]
    TooManyThrows,
    #[error(
        "Exact odds for that would take too long. Use fewer dice or fewer faces, or keep fewer. \
         It can still be rolled."
    )]
    TooMuchWork,
    #[error("Give one roll here, with no repeat and no label.")]
    NotOneRoll,
}

impl Fault {
    pub fn instead(self, roll: impl Into<String>) -> DiceError {
        DiceError { instead: Some(roll.into()), ..self.into() }
    }
}

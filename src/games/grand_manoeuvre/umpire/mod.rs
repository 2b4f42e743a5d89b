//! Grand Manoeuvre for people at a real table: `/umpire` and `/table`. The sums are those of
//! `rules/`.

mod command;
mod fighting;
mod marching;
mod tables;

pub use tables::{COMBAT_MODIFIERS, modifier_tables, tables};

use super::numbers::Numbers;
use super::rules::ThrowD6;
use super::troops::{Class, Condition, Morale, Rating, Worded};
use super::wording::percent;
use crate::engine::names::fold;
use crate::engine::{Hand, Input, Inputs, Procedure, Refusal, Ruling};
use crate::text::{UserText, join};

pub const PROCEDURES: &[Procedure] = &[
    marching::TEST,
    command::INITIATIVE,
    marching::MARCH,
    marching::DEPLOY,
    fighting::SKIRMISH,
    fighting::ARTILLERY,
    fighting::COMBAT,
    command::RALLY,
    command::REACTION,
];

const CLASS: Input = Input::word("class", "Its class", Class::WORDS).required();
const GENERAL: Input = Input::word("general", "His rating", Rating::WORDS).required();
const DISORDERED: Input = Input::flag("disordered", "It is disordered");

fn numbers() -> Result<&'static Numbers, Refusal> {
    Numbers::built_in().map_err(Refusal::new)
}

fn word<T: Worded>(inputs: &Inputs, input: &Input) -> Option<T> {
    inputs.word(input).and_then(T::from_word)
}

fn required<T: Worded>(inputs: &Inputs, input: &Input) -> Result<T, Refusal> {
    word(inputs, input).ok_or_else(|| {
        Refusal::new(format!("Give `{}:`, one of {}.", input.name, T::WORDS.join(", ")))
    })
}

/// Reads free text such as `B line shaken`, taking each phrase from the vocabularies asked of it.
/// Discord allows one command too few characters to give each of these an option of its own.
struct Description {
    input: &'static str,
    /// With a space at each end, and the phrases taken so far left out.
    rest: String,
    known: Vec<&'static str>,
}

impl Description {
    fn of(inputs: &Inputs, input: &'static Input) -> Self {
        let text = fold(&inputs.word(input).unwrap_or_default().replace([',', '+'], " "));
        Self { input: input.name, rest: format!(" {text} "), known: Vec::new() }
    }

    fn has(&mut self, phrase: &'static str) -> bool {
        self.known.push(phrase);
        let spaced = format!(" {} ", phrase.to_lowercase());
        let found = self.rest.contains(&spaced);
        self.rest = self.rest.replacen(&spaced, " ", 1);
        found
    }

    /// The longest phrase wins, so `march column` is not read as `column`.
    fn one_of<T: Worded>(&mut self, options: impl IntoIterator<Item = T>) -> Option<T> {
        let mut options: Vec<T> = options.into_iter().collect();
        let listed = self.known.len();
        let words: Vec<&str> = options.iter().map(|it| it.word()).collect();
        options.sort_by_key(|it| std::cmp::Reverse(it.word().len()));
        let found = options.into_iter().find(|it| self.has(it.word()));
        self.known.splice(listed.., words);
        found
    }

    fn class(&mut self) -> Class {
        self.one_of(Class::ALL.iter().copied()).unwrap_or(Class::C)
    }

    fn condition(&mut self) -> Condition {
        let (disordered, shaken) = (self.has("disordered"), self.has("shaken"));
        Condition {
            morale: if shaken { Morale::Shaken } else { Morale::Good },
            disordered,
            maddened: !shaken && self.has("maddened"),
        }
    }

    /// Refuses whatever is left, so that a slip is never taken for nothing.
    fn finish(self) -> Result<(), Refusal> {
        if self.rest.trim().is_empty() {
            return Ok(());
        }
        let (left, known) = (UserText::echo(&self.rest), self.known.join(", "));
        Err(Refusal::new(format!(
            "In `{}:`, “{left}” is unknown, or contradicts the rest. It takes: {known}.",
            self.input
        )))
    }
}

/// Plays a rule with the hand's dice, and again with every throw of `dice` dice for the odds. The
/// rule gives its verdict and its working.
fn ruling(
    hand: &mut Hand<'_>,
    dice: u32,
    rule: impl Fn(ThrowD6<'_>) -> (String, Vec<String>),
) -> Result<Ruling, Refusal> {
    let throws = 6_u32.pow(dice);
    let mut verdicts: Vec<(String, u32)> = Vec::new();
    for throw in 0..throws {
        let mut faces = (0..dice).map(|place| (throw / 6_u32.pow(place) % 6) as u8 + 1);
        let (verdict, _) = rule(&mut || faces.next().unwrap_or(1));
        match verdicts.iter_mut().find(|(known, _)| *known == verdict) {
            Some((_, ways)) => *ways += 1,
            None => verdicts.push((verdict, 1)),
        }
    }
    verdicts.sort_by_key(|&(_, ways)| std::cmp::Reverse(ways));
    let odds = join(
        verdicts.iter().map(|(verdict, ways)| {
            format!("{verdict} {}", percent(f64::from(*ways) / f64::from(throws)))
        }),
        " · ",
    );
    let mut refusal = None;
    let mut d6 = || {
        hand.die(1..=6).unwrap_or_else(|why| {
            refusal.get_or_insert(why);
            1
        })
    };
    let (verdict, steps) = rule(&mut d6);
    let odds = Vec::from_iter((verdicts.len() > 1).then_some(odds));
    refusal.map_or(Ok(Ruling::new(&verdict, steps, odds)), Err)
}

fn no_roll(verdict: &str, why: impl Into<String>) -> Ruling {
    Ruling::new(verdict, vec![why.into()], Vec::new())
}

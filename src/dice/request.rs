//! From typed text to [`Rolls`]: its separate rolls, and each meaning of one that is in doubt.

use std::str::FromStr;

use super::dialect::Dialect;
use super::error::{AS_TOTAL, DiceError, Fault, Meaning, Sense};
use super::notation::{Expr, Node, Operator, Part, Rolls};
use super::pool::Pool;
use super::scanner::Scanner;
use super::{label, mend, most};
use crate::text::UserText;

impl FromStr for Rolls {
    type Err = DiceError;

    /// Text with several meanings is read again in each sense, for the refusal to show them whole.
    fn from_str(text: &str) -> Result<Self, DiceError> {
        if text.chars().nth(most::CHARACTERS).is_some() {
            return Err(Fault::TooLong.into());
        }
        let mut reader = Reader::default();
        let mut error = match reader.request(text) {
            Ok(rolls) => return Ok(rolls),
            Err(error) => error,
        };
        let mut later_fault = None;
        for sense in reader.senses {
            match Reader::assuming(sense).request(text) {
                Ok(rolls) => {
                    let meaning = Meaning::of(sense, &rolls);
                    if error.meanings.iter().all(|other| other.notation != meaning.notation) {
                        error.meanings.push(meaning);
                    }
                }
                Err(_) if sense == AS_TOTAL => {}
                Err(fault) => later_fault = Some(fault),
            }
        }
        Err(later_fault.filter(|_| error.meanings.is_empty()).unwrap_or(error))
    }
}

impl FromStr for Expr {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        match <[Part; 1]>::try_from(text.parse::<Rolls>()?.parts) {
            Ok([Part { repeats: 1, expr, label: None }]) => Ok(expr),
            _ => Err(Fault::NotOneRoll.instead("2d6+1")),
        }
    }
}

/// One reading of a request, and what it has found besides the rolls.
#[derive(Default)]
pub struct Reader {
    /// The sense to take wherever there is a doubt. With none, a doubt is a refusal.
    pub assumed: Option<Sense>,
    /// The senses of the doubt that stopped it.
    senses: Vec<Sense>,
    notes: Vec<String>,
    pub unused_label: Option<String>,
    pub asks_secrecy: bool,
    /// The roll opens with `/r` or `/roll`, as in Roll20 and Foundry.
    pub pasted: bool,
}

impl Reader {
    const MOST_NOTES: usize = 2;

    pub fn assuming(sense: Sense) -> Self {
        Self { assumed: Some(sense), ..Self::default() }
    }

    /// The meaning that has the assumed sense, or else the first. With nothing assumed, `refusal`.
    pub fn choose<T>(
        &mut self,
        refusal: DiceError,
        meanings: Vec<(Sense, T)>,
    ) -> Result<T, DiceError> {
        let Some(assumed) = self.assumed else {
            self.senses = meanings.iter().map(|(sense, _)| *sense).collect();
            return Err(refusal);
        };
        let nth = meanings.iter().position(|(sense, _)| *sense == assumed).unwrap_or(0);
        meanings.into_iter().nth(nth).map(|(_, meaning)| meaning).ok_or(refusal)
    }

    /// The test of the total that a refusal of a count suggests, if that sense is assumed.
    pub fn total_instead(&mut self, error: DiceError) -> Result<Node, DiceError> {
        let (Fault::PointlessCount(_), Some(test)) = (&error.fault, &error.instead) else {
            return Err(error);
        };
        if self.assumed == Some(AS_TOTAL) {
            return test.parse().map(|Expr(test)| test);
        }
        if !self.senses.contains(&AS_TOTAL) {
            self.senses.push(AS_TOTAL);
        }
        Err(error)
    }

    pub fn note(&mut self, note: String) {
        if self.notes.len() < Self::MOST_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    fn request(&mut self, text: &str) -> Result<Rolls, DiceError> {
        let mut parts = Vec::new();
        for piece in text.split([';', '；', '\n']) {
            let piece = piece.trim().trim_matches('`');
            let Err(error) = self.piece(piece, &mut parts) else { continue };
            let lacks_dice = matches!(error.fault, Fault::NoDice(_));
            let (fault, mended) = lacks_dice.then(|| mend::mended(piece)).flatten().ok_or(error)?;
            let mended = self.choose(fault.into(), mended)?;
            self.piece(&mended, &mut parts)?;
        }
        let (notes, unused_label) = (std::mem::take(&mut self.notes), self.unused_label.take());
        let rolls = Rolls { parts, notes, unused_label, asks_secrecy: self.asks_secrecy };
        rolls.check_size().map(|()| rolls)
    }

    /// Adds the rolls between two `;` to `parts`.
    fn piece(&mut self, mut text: &str, parts: &mut Vec<Part>) -> Result<(), DiceError> {
        while Scanner::new(text).after_spaces().peek().is_some() {
            let (part, rest) = self.part(text)?;
            parts.push(part);
            text = rest;
        }
        Ok(())
    }

    /// Reads one roll, and gives back any that follow it after a comma.
    fn part<'a>(&mut self, text: &'a str) -> Result<(Part, &'a str), DiceError> {
        self.pasted = ["/r ", "/roll "].iter().any(|it| text.trim_start().starts_with(it));
        let (front, start) = label::in_front(Scanner::new(text));
        let (part, after) = self.notation(start)?;
        if part.expr.0.dice().is_none() {
            return Err(label::without_dice(start.rest()));
        }
        let part =
            if text.trim_start().starts_with("!r ") { self.count_or_total(part)? } else { part };
        let next = after.after_spaces().after(",").map(Scanner::after_spaces);
        let next = next.filter(|next| next.at_dice());
        let part = label::read(self, part, front, next.map_or(after, |_| Scanner::new("")))?;
        Ok((part, next.map_or("", Scanner::rest)))
    }

    /// After Avrae's `!r`, a comparison that would count dice here may test their total.
    fn count_or_total(&mut self, part: Part) -> Result<Part, DiceError> {
        let pool = part.expr.0.pool().filter(|pool| pool.kept() > 1);
        let Some((pool, faces)) = pool.and_then(|pool| Some((pool, pool.passes?))) else {
            return Ok(part);
        };
        let total = Node::Pool(Pool { passes: None, cancels: None, ..pool.clone() }).bracketed();
        let expr = Expr(total.pair(Operator::Test(faces.0), Node::signed(faces.1)));
        let tested = Part { expr, ..part.clone() };
        let meanings = vec![(Dialect::Avrae.sense(), tested), (Dialect::Ours.sense(), part)];
        self.choose(Fault::BotsDiffer(UserText::new(faces.to_string())).into(), meanings)
    }
}

impl Rolls {
    fn check_size(&self) -> Result<(), DiceError> {
        let dice =
            |part: &Part| u64::from(part.repeats) * u64::from(part.expr.0.dice().unwrap_or(0));
        if self.parts.is_empty() {
            Err(Fault::Empty.instead("2d6+1"))
        } else if self.parts.iter().map(|part| part.repeats).sum::<u32>() > most::ROLLS {
            Err(Fault::TooManyRolls.into())
        } else if self.parts.iter().map(dice).sum::<u64>() > most::DICE.into() {
            Err(Fault::TooManyDice.into())
        } else {
            Ok(())
        }
    }
}

//! From words to an order. Commas may be left out wherever the next word is clear.

use std::sync::Arc;

use super::vocabulary::{self, Slip, Word};
use super::{Clause, Fault, Order};
use crate::engine::{OrderError, SeatId, typos, words};
use crate::games::black_flag::board::{Board, Duty, Pilot, PilotId};
use crate::games::black_flag::cards::{Mode, Name, Part};
use crate::games::black_flag::pirate::PirateId;
use crate::games::black_flag::plot::Step;
use crate::games::black_flag::rules::manoeuvre::Helm;
use crate::games::black_flag::ship::Fitted;
use crate::games::black_flag::{BlackFlag, bot};
use crate::text::UserText;

/// Far more than an activation needs, and few enough to mend one by one.
const MOST_WORDS: usize = 80;

pub fn parse(board: &Board, seat: SeatId, text: &str) -> Result<Order, OrderError<BlackFlag>> {
    let own = board.ship_of(seat).ok_or(Fault::NoShip)?;
    let mut typed = vocabulary::joined(words::split(text));
    if typed.len() > MOST_WORDS {
        return Err(Fault::TooLong(MOST_WORDS).into());
    }
    let named = match typed.first().map(|first| vocabulary::read(&own.ship, first)) {
        Some(Ok(Word::Pilot(id))) => {
            Some(board.pilot(id).filter(|it| it.seat == seat).ok_or(Fault::NotYours(id))?)
        }
        _ => None,
    };
    if named.is_some() {
        typed.remove(0);
    }
    let pilot = named.unwrap_or(own);
    let read = |text: &str| vocabulary::read(&pilot.ship, text);
    let sets_up = |word: &String| matches!(read(word), Ok(Word::Place | Word::Start));
    if words::has_inside_number(text, '.') && typed.iter().any(sets_up) {
        let instead = parse(board, seat, &without_fractions(text)).ok();
        return Err(OrderError { fault: Fault::Fraction, instead });
    }
    // Each misspelling is mended, so that the order that was meant can be offered.
    let mut slip = None;
    let mut words = Vec::new();
    for text in &typed {
        let word = read(text).or_else(|Slip { fault, .. }| {
            let first = slip.get_or_insert(fault).clone();
            typos::mend(text, 1, read, |_, slip| slip.nearest).ok_or(first)
        })?;
        if word != Word::Filler || !vocabulary::is_idle(text, words.last().map(|(last, _)| last)) {
            words.push((word, text.as_str()));
        }
    }
    let mut reader = Reader { board, pilot, words: &words, old_map: false };
    let has_two = board.pilots.iter().filter(|it| it.seat == seat).count() > 1;
    // A letter is one ship's move, and must not be flown by the other that a draft has named.
    let is_particular =
        named.is_some() || words.iter().any(|(word, _)| matches!(word, Word::Letter(_)));
    let order = reader
        .clauses()
        .map(|clauses| Order { ship: (has_two && is_particular).then_some(pilot.id), clauses });
    match slip.or(reader.old_map.then_some(Fault::OldMap)) {
        Some(fault) => Err(OrderError { fault, instead: order.ok() }),
        None => Ok(order?),
    }
}

/// `start 20.5` as `start 20`.
fn without_fractions(text: &str) -> String {
    text.split('.')
        .enumerate()
        .map(|(nth, piece)| match nth {
            0 => piece,
            _ => piece.trim_start_matches(|c: char| c.is_ascii_digit()),
        })
        .collect()
}

/// A reader of the clauses of one order.
struct Reader<'a> {
    board: &'a Board,
    pilot: &'a Pilot,
    /// Those still to read, each as it was typed.
    words: &'a [(Word, &'a str)],
    old_map: bool,
}

impl Reader<'_> {
    /// Takes the next word if `wanted` makes something of it.
    fn take<T>(&mut self, wanted: impl Fn(&Word) -> Option<T>) -> Option<T> {
        let ((word, _), rest) = self.words.split_first()?;
        let taken = wanted(word)?;
        self.words = rest;
        Some(taken)
    }

    fn skip(&mut self, wanted: &Word) -> bool {
        self.take(|word| (word == wanted).then_some(())).is_some()
    }

    /// Takes the word even from behind a comma, since it can only belong to what went before.
    fn skip_rider(&mut self, wanted: &Word) -> bool {
        if let [(Word::Comma | Word::Then, _), (word, _), rest @ ..] = self.words
            && word == wanted
        {
            self.words = rest;
            return true;
        }
        self.skip(wanted)
    }

    fn number(&mut self) -> Option<u32> {
        self.take(|word| if let Word::Number(number) = word { Some(*number) } else { None })
    }

    fn pirate(&mut self) -> Option<PirateId> {
        self.take(|word| if let Word::Pirate(id) = word { Some(*id) } else { None })
    }

    fn part(&mut self) -> Option<Name> {
        self.take(|word| if let Word::Part(name) = word { Some(name.clone()) } else { None })
    }

    fn part_after(&mut self, word: &'static str) -> Result<Name, Fault> {
        self.part().ok_or(Fault::Incomplete { word, what: "one of your parts" })
    }

    fn clauses(&mut self) -> Result<Vec<Clause>, Fault> {
        let mut clauses = Vec::new();
        while let Some(((word, typed), rest)) = self.words.split_first() {
            if matches!(word, Word::Turn(_) | Word::Double) {
                clauses.push(Clause::Forced(self.helm()?));
                continue;
            }
            self.words = rest;
            match word {
                Word::Comma | Word::Colon | Word::Then => {}
                Word::Letter(letter) => clauses.extend(self.lettered(*letter)?),
                Word::Vent => {
                    clauses.push(Clause::Vent(self.part_after("vent")?));
                    clauses.extend(std::iter::from_fn(|| self.part()).map(Clause::Vent));
                }
                Word::Place => clauses.extend(self.places()?),
                _ => clauses.push(self.clause(word, typed)?),
            }
        }
        if clauses.is_empty() { Err(Fault::Empty) } else { Ok(clauses) }
    }

    fn clause(&mut self, word: &Word, typed: &str) -> Result<Clause, Fault> {
        let needs = |word, what| Fault::Incomplete { word, what };
        Ok(match word {
            Word::Part(part) => Clause::Step(self.use_of(part.clone())?),
            Word::Mode(mode) => {
                let offers = |it: &&Fitted| it.card.uses.iter().any(|way| way.mode == Some(*mode));
                let fitted = self
                    .pilot
                    .ship
                    .parts
                    .iter()
                    .find(offers)
                    .ok_or(Fault::NoPartCan(mode.to_string()))?;
                Clause::Step(Step::Move {
                    part: fitted.card.name.clone(),
                    mode: Some(*mode),
                    helm: self.helm()?,
                })
            }
            Word::Fire => Clause::Step(match self.part() {
                Some(part) => match self.card(&part)? {
                    card if card.weapon.is_none() => return Err(Fault::NoSuchUse(card)),
                    _ => Step::Shoot { part, target: self.pirate() },
                },
                None => Step::Fire { missiles: self.skip(&Word::All), target: self.pirate() },
            }),
            Word::Repair => Clause::Step(Step::Repair(self.part_after("repair")?)),
            Word::No if self.skip(&Word::Rerolls) => Clause::NoRerolls,
            Word::Escort => {
                let charge =
                    self.take(|word| if let Word::Freighter(id) = word { Some(*id) } else { None });
                self.duty(Duty::Escort(charge))?
            }
            Word::Chase => {
                let quarry = self.pirate().ok_or(needs("chase", "a pirate"))?;
                self.duty(Duty::Chase(quarry))?
            }
            Word::Autopilot if matches!(self.words, [(Word::Until, _), ..]) => {
                self.duty(Duty::Escort(None))?
            }
            Word::Autopilot => Clause::Autopilot,
            Word::Start => {
                let x =
                    self.number().ok_or(needs("start", "the centimetres from the west edge"))?;
                Clause::Start(x.try_into().map_err(|_| Fault::StartOutside)?)
            }
            Word::Token => {
                let heir = self.take(|word| match word {
                    Word::Pilot(id) => Some(*id),
                    Word::Number(number) => u8::try_from(*number).ok().map(PilotId),
                    _ => None,
                });
                Clause::Token(heir.ok_or(needs("token", "another pilot"))?)
            }
            Word::Sacrifice => Clause::Sacrifice(self.part_after("sacrifice")?),
            Word::Stop => Clause::Stop,
            Word::About => return Err(Fault::LoneAbout),
            _ => return Err(Fault::Stray(UserText::echo(typed))),
        })
    }

    /// `20 36` for the whole convoy, or `f1 20, f2 36` for some of it.
    fn places(&mut self) -> Result<Vec<Clause>, Fault> {
        // The check refuses a place that is outside the area.
        let cm = |x: u32| u8::try_from(x).unwrap_or(u8::MAX);
        let (mut all, mut named) = (Vec::new(), Vec::new());
        loop {
            let words =
                if let [(Word::Comma, _), rest @ ..] = self.words { rest } else { self.words };
            self.words = match words {
                [(Word::Number(x), _), rest @ ..] if named.is_empty() => {
                    all.push(cm(*x));
                    rest
                }
                [(Word::Freighter(id), _), (Word::Number(x), _), rest @ ..] if all.is_empty() => {
                    named.push(Clause::Place(*id, cm(*x)));
                    rest
                }
                _ => break,
            };
        }
        match (all.is_empty(), named.is_empty()) {
            (false, _) => Ok(vec![Clause::PlaceAll(all)]),
            (true, false) => Ok(named),
            (true, true) => Err(Fault::Incomplete {
                word: "place",
                what: "the freighters' centimetres from the west edge",
            }),
        }
    }

    fn duty(&mut self, duty: Duty) -> Result<Clause, Fault> {
        let until_contact = self.skip_rider(&Word::Until);
        if until_contact && !self.skip(&Word::Contact) {
            return Err(Fault::Incomplete { word: "until", what: "`contact`" });
        }
        Ok(Clause::Duty { duty, until_contact })
    }

    fn card(&self, part: &Name) -> Result<Arc<Part>, Fault> {
        let ship = &self.pilot.ship;
        Ok(ship.parts[ship.slot_of(part).ok_or_else(|| Fault::no_part(ship, part))?].card.clone())
    }

    fn use_of(&mut self, part: Name) -> Result<Step, Fault> {
        let card = self.card(&part)?;
        if card.weapon.is_some() {
            return Ok(Step::Shoot { part, target: self.pirate() });
        }
        let typed: Option<Mode> =
            self.take(|word| if let Word::Mode(mode) = word { Some(*mode) } else { None });
        let only = if let [only] = &card.uses[..] { only.mode } else { None };
        Ok(Step::Move { part, mode: typed.or(only), helm: self.helm()? })
    }

    fn helm(&mut self) -> Result<Helm, Fault> {
        let (mut turns, mut about, mut double) = (Vec::new(), false, false);
        loop {
            if let [(Word::Then, _), (Word::Turn(_), _), ..] = self.words {
                self.skip(&Word::Then);
            }
            if let Some(side) =
                self.take(|word| if let Word::Turn(side) = word { Some(*side) } else { None })
            {
                turns.push(match self.number() {
                    None | Some(1 | 45) => side,
                    Some(2 | 90) if side != 0 => 2 * side,
                    Some(_) => return Err(Fault::BadTurn),
                });
            } else if self.skip_rider(&Word::About) {
                about = true;
            } else if self.skip_rider(&Word::Double) {
                double = true;
            } else {
                let mut helm = Helm::turning(turns);
                (helm.about, helm.double) = (about, double);
                return Ok(helm);
            }
        }
    }

    /// A number after the letter says which map it was read from.
    fn lettered(&mut self, letter: char) -> Result<Vec<Clause>, Fault> {
        self.old_map |= self.number().is_some_and(|moment| moment != self.board.moment);
        if !self.board.is_waiting_for(self.pilot) {
            return Err(Fault::out_of_turn(self.board, self.pilot));
        }
        let chosen =
            bot::lettered(self.board, self.pilot).into_iter().find(|it| it.letter == letter);
        Ok(Order::from(&chosen.ok_or(Fault::NoSuchLetter(letter))?.plot.flight).clauses)
    }
}

//! Reading the part of an order after the colon, a phrase at a time.

use super::tactics::USUAL_RANGE;
use super::vocabulary::{FOLLOWERS, begins_phrase, nearest_word, stands_alone, unknown};
use super::who::Muster;
use super::{Act, Course, Fault, FireOrder, Item, Manner, Named, SailOrder, Signal, Turn};
use crate::engine::names::fold;
use crate::games::flying_colors::board::CommandKind;
use crate::games::flying_colors::hex::{Direction, Hand, Hex, Hexes, NotAHex};
use crate::games::flying_colors::ship::ShipId;
use crate::games::flying_colors::tables::{Aim, Tables};
use crate::text::UserText;

const USUAL_DISTANCE: Hexes = 6;
const MOST_DISTANCE: Hexes = 30;
const MOST_MP: Hexes = 12;

/// A reader of the words after an order's colon.
pub struct Reader<'a> {
    pub(super) muster: Muster<'a>,
    /// The first that the order is for.
    ship: Option<ShipId>,
    pub(super) words: &'a [String],
    items: Vec<Item>,
}

impl<'a> Reader<'a> {
    pub fn new(muster: Muster<'a>, ship: Option<ShipId>, words: &'a [String]) -> Self {
        Self { muster, ship, words, items: Vec::new() }
    }

    pub fn read(mut self) -> Result<Vec<Item>, Fault> {
        while let Some((word, rest)) = self.words.split_first() {
            let phrase = self.words;
            self.words = rest;
            let item = if self.only_leads(word) { None } else { Some(self.phrase(word)?) };
            if !stands_alone(word, item.as_ref(), self.peek()) {
                let end = (phrase.len() - self.words.len() + 2).min(phrase.len());
                return Err(Fault::Idiom(UserText::echo(&phrase[..end].join(" "))));
            }
            self.items.extend(item);
        }
        Ok(self.items)
    }

    fn peek(&self) -> Option<&'a str> {
        self.words.first().map(String::as_str)
    }

    /// Takes the next word if it is one of `options`.
    pub(super) fn take(&mut self, options: &[&str]) -> bool {
        let found = self.peek().is_some_and(|word| options.contains(&word));
        if found {
            self.words = &self.words[1..];
        }
        found
    }

    pub(super) fn skip(&mut self, fillers: &[&str]) {
        while self.take(fillers) {}
    }

    pub(super) fn expect(
        &mut self,
        options: &[&str],
        word: &'static str,
        needs: &'static str,
    ) -> Result<(), Fault> {
        if self.take(options) {
            return Ok(());
        }
        let is_slip = |next: &&str| nearest_word(next).is_some_and(|it| options.contains(&it));
        Err(self.peek().filter(is_slip).map_or(Fault::Incomplete { word, needs }, unknown))
    }

    fn number(&mut self, what: &'static str, most: Hexes) -> Result<Option<Hexes>, Fault> {
        let is_numeric =
            |word: &&str| word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
        let Some(word) = self.peek().filter(is_numeric) else { return Ok(None) };
        self.words = &self.words[1..];
        self.skip(&["hex", "hexes", "mp"]);
        word.parse()
            .ok()
            .filter(|n| (1..=most).contains(n))
            .map(Some)
            .ok_or(Fault::OutOfRange { what, most })
    }

    pub(super) fn range(&mut self) -> Result<Option<Hexes>, Fault> {
        self.number("A range", Tables::LONGEST_RANGE)
    }

    fn mp(&mut self) -> Result<u8, Fault> {
        Ok(self.number("A move", MOST_MP)?.map_or(1, |mp| mp as u8))
    }

    fn direction(&mut self) -> Result<Direction, Fault> {
        self.skip(&["to", "heading"]);
        let number = self.number("A heading", 6)?.and_then(|n| Direction::try_from(n as u8).ok());
        number.ok_or(Fault::Incomplete {
            word: "heading",
            needs: "a number from 1 (up) to 6, clockwise",
        })
    }

    /// The words up to the next one that the language knows.
    fn name(&mut self) -> &'a [String] {
        let ends = |word: &String| {
            self.muster.ends_name(word)
                || FOLLOWERS.contains(&word.as_str())
                || [",", "+", "and", "then", "at"].contains(&word.as_str())
        };
        let (name, rest) =
            self.words.split_at(self.words.iter().position(ends).unwrap_or(self.words.len()));
        self.words = rest;
        name
    }

    /// The name that `word` must have after it.
    pub(super) fn name_after(
        &mut self,
        word: &'static str,
        needs: &'static str,
    ) -> Result<&'a [String], Fault> {
        Some(self.name()).filter(|name| !name.is_empty()).ok_or(Fault::Incomplete { word, needs })
    }

    pub(super) fn target(&mut self) -> Result<Option<Named>, Fault> {
        let name = self.name();
        if name.is_empty() {
            return Ok(None);
        }
        // A misspelt `hull` or `rigging` reads as the end of the name.
        let misspelt = name
            .last()
            .filter(|word| matches!(nearest_word(word), Some("hull" | "rigging" | "within")));
        self.muster
            .target(name)
            .map(Some)
            .map_err(|fault| misspelt.map_or(fault, |word| unknown(word)))
    }

    /// Whether `word` adds nothing to the phrase that follows it.
    fn only_leads(&self, word: &str) -> bool {
        let next = self.peek().unwrap_or_default();
        match word {
            "," | "+" | ":" | "and" | "then" | "turn" | "wear" | "form" | "make" | "set"
            | "open" | "go" | "sail" | "in" | "the" => true,
            "to" => ["port", "starboard", "left", "right", "heading"].contains(&next),
            "full" => ["attack", "retreat"].contains(&next),
            "keep" | "stay" => ["line", "in"].contains(&next),
            "move" => begins_phrase(next),
            _ => false,
        }
    }

    fn phrase(&mut self, word: &str) -> Result<Item, Fault> {
        if let Some(tactic) = self.tactic(word)? {
            return Ok(tactic.into());
        }
        Ok(match word {
            "line" | "follow" => {
                self.skip(&["ahead", "astern", "of", "battle"]);
                Course::Line.into()
            }
            "starboard" | "right" | "stbd" => self.turn(Turn::Wear(Hand::Starboard))?,
            "port" | "left" | "larboard" => self.turn(Turn::Wear(Hand::Port))?,
            "tack" => self.turn(Turn::Tack)?,
            "heading" | "head" | "steer" | "course" => {
                let heading = self.direction()?;
                self.turn(Turn::To(heading))?
            }
            "close" if matches!(self.words, [only] if only == "range") => Course::Engage(1).into(),
            "engage" | "close" | "attack" => self.engage()?,
            "keep" | "stay" => self.keep_away()?.into(),
            "break" if !matches!(self.peek(), None | Some("off" | ",")) => {
                return Err(Fault::Incomplete { word: "break", needs: "`off` or `the line`" });
            }
            "withdraw" | "retreat" | "disengage" | "break" => self.withdraw().into(),
            "full" | "plain" | "shorten" | "short" => Signal::Sail(self.sail(word)?).into(),
            "enter" => {
                self.skip(&["at", "by", "through", "hex"]);
                self.peek().ok_or(Fault::Incomplete { word: "enter", needs: "a hex" })?;
                Item::Enter(self.hex()?)
            }
            "fire" | "shoot" | "aim" => self.fire()?,
            "hold" | "cease" => {
                self.expect(&["fire"], "hold", "`fire`")?;
                self.hold_fire()?.into()
            }
            "target" if self.take(&["any", "none", "nearest"]) => Signal::Target(None).into(),
            "target" => {
                let lacking = Fault::Incomplete { word: "target", needs: "an enemy's name" };
                Signal::Target(Some(self.target()?.ok_or(lacking)?)).into()
            }
            "move" if self.take(&["second", "last"]) => Item::MoveFirst(false),
            "move" => match self.number("A move", MOST_MP)? {
                Some(hexes) => Act::Ahead(hexes as u8).into(),
                None => {
                    self.expect(&["first", "second"], "move", "`first` or `second`")?;
                    Item::MoveFirst(true)
                }
            },
            "ahead" | "forward" | "straight" => {
                self.skip(&["ahead", "on"]);
                Act::Ahead(self.mp()?).into()
            }
            "back" => {
                self.skip(&["sail", "sails"]);
                Act::Back(self.mp()?).into()
            }
            "to" => Act::To(self.hex()?, self.final_heading()?).into(),
            "grapple" | "board" => {
                self.skip(&["at", "will", "with"]);
                self.target()?
                    .map_or(Signal::Board(true).into(), |target| Act::Grapple(target).into())
            }
            "no" | "dont" => self.forbidden()?.into(),
            "do" if self.take(&["not"]) => self.forbidden()?.into(),
            "ask" => Signal::Ask(true).into(),
            "concede" => Item::Concede,
            "next" => Item::Next,
            "give" => {
                self.skip(&["to", "the"]);
                let name = self.name_after("give", "`to` and a seat of your team")?;
                Item::Give(self.muster.team_mate(name)?)
            }
            "cut" => {
                self.skip(&["free", "loose"]);
                Act::CutFree.into()
            }
            "anchor" => Act::Anchor.into(),
            "row" => Act::Row.into(),
            "weigh" => {
                self.skip(&["anchor"]);
                Act::Weigh.into()
            }
            "regardless" => Act::Regardless.into(),
            "shift" => {
                self.skip(&["flag", "to"]);
                let name = self.name_after("shift", "`to` and one of your ships")?;
                Item::ShiftFlag(self.muster.friend(name)?)
            }
            "group" => Item::Lead(Some(CommandKind::Group)),
            "formation" => Item::Lead(Some(CommandKind::Formation)),
            "either" => Item::Lead(None),
            "until" => {
                self.expect(&["contact"], "until", "`contact`")?;
                Item::UntilContact(true)
            }
            "one" if self.take(&["ship"]) => Item::OneShip,
            "one" => {
                self.expect(&["turn"], "one", "`turn` or `ship`")?;
                Item::UntilContact(false)
            }
            "belay" | "cancel" => Item::Belay,
            _ => return Err(unknown(word)),
        })
    }

    fn keep_away(&mut self) -> Result<Course, Fault> {
        self.expect(&["away", "off", "distance", "clear"], "keep", "`away` and a distance")?;
        self.skip(&["from", "of", "the", "enemy", "at"]);
        Ok(Course::KeepAway(self.number("A distance", MOST_DISTANCE)?.unwrap_or(USUAL_DISTANCE)))
    }

    fn withdraw(&mut self) -> Course {
        self.skip(&["off"]);
        if matches!(self.words, [_, next, ..] if next == "regardless") {
            self.skip(&[","]);
        }
        Course::Withdraw { off_the_map: self.take(&["regardless"]) }
    }

    fn sail(&mut self, word: &str) -> Result<SailOrder, Fault> {
        if word == "short" {
            return self.expect(&["sail", "sails"], "short", "`sail`").map(|()| SailOrder::Short);
        }
        self.skip(&["sail", "sails"]);
        match word {
            "full" if self.take(&["until"]) => {
                self.expect(&["contact"], "until", "`contact`")?;
                Ok(SailOrder::FullUntilContact)
            }
            "full" => Ok(SailOrder::Full),
            _ => Ok(SailOrder::Plain),
        }
    }

    /// What follows `no` or `do not`.
    fn forbidden(&mut self) -> Result<Signal, Fault> {
        if self.take(&["fire", "firing", "shoot"]) {
            return self.hold_fire();
        } else if self.take(&["ask", "asking"]) {
            return Ok(Signal::Ask(false));
        }
        let boarding = ["grappling", "grapple", "boarding", "board"];
        self.expect(&boarding, "no", "`grappling`, `firing` or `asking`")?;
        Ok(Signal::Board(false))
    }

    /// The heading that a move to a hex ends on, even after a comma. One that says how to turn, as
    /// `heading 4 together` does, is left to be read as a signal.
    fn final_heading(&mut self) -> Result<Option<Direction>, Fault> {
        let unread = self.words;
        self.take(&[",", "+", "and"]);
        if self.take(&["heading", "facing", "head", "steer", "course"]) {
            let heading = self.direction()?;
            if !matches!(self.peek(), Some("together" | "in" | "succession")) {
                return Ok(Some(heading));
            }
        }
        self.words = unread;
        Ok(None)
    }

    /// `hold fire until range 2` is to fire within 2.
    fn hold_fire(&mut self) -> Result<Signal, Fault> {
        if self.words.get(1).is_some_and(|word| word == "contact") || !self.take(&["until", "till"])
        {
            return Ok(Signal::HoldFire);
        }
        self.skip(&["within", "at", "range"]);
        let within = self.range()?.ok_or(Fault::Incomplete { word: "until", needs: "a range" })?;
        Ok(Signal::Fire(FireOrder { aim: None, within: Some(within) }))
    }

    fn turn(&mut self, turn: Turn) -> Result<Item, Fault> {
        if self.take(&["in"]) {
            self.expect(&["succession"], "in", "`succession`")?;
            return Ok(Course::Turn(turn, Manner::InSuccession).into());
        }
        Ok(match turn {
            _ if self.take(&["succession"]) => Course::Turn(turn, Manner::InSuccession).into(),
            _ if self.take(&["together"]) => Course::Turn(turn, Manner::Together).into(),
            Turn::Wear(hand) => Act::Wear(hand).into(),
            Turn::Tack => Act::Tack.into(),
            Turn::To(_) => Course::Turn(turn, Manner::Together).into(),
        })
    }

    /// `engage 3`, `engage heros` or `engage heros at 2`.
    fn engage(&mut self) -> Result<Item, Fault> {
        const BEFORE_RANGE: &[&str] = &["at", "to", "range", "within", "the", "enemy"];
        let Muster { board, fleet } = self.muster;
        self.skip(BEFORE_RANGE);
        self.skip(&[&fold(&board.fleet(fleet.enemy()).nation), "fleet", "at", "range"]);
        let mut range = self.range()?;
        if range.is_none() {
            let is_number = |word: &String| word.parse::<Hexes>().is_ok();
            let (before, after) = self
                .words
                .split_at(self.words.iter().position(is_number).unwrap_or(self.words.len()));
            let mut naming = Reader::new(self.muster, self.ship, before);
            if let Some(target) = naming.target()? {
                self.items.push(Signal::Target(Some(target)).into());
                self.words = &self.words[self.words.len() - after.len() - naming.words.len()..];
                self.skip(BEFORE_RANGE);
                range = self.range()?;
            }
        }
        let earlier = self.items.iter().find_map(|item| match item {
            Item::Signal(Signal::Course(Course::Engage(range))) => Some(*range),
            _ => None,
        });
        Ok(Course::Engage(range.or(earlier).unwrap_or(USUAL_RANGE)).into())
    }

    /// With a target it is a ship order, and without one a signal.
    fn fire(&mut self) -> Result<Item, Fault> {
        let (mut aim, mut within, mut target) = (None, None, None);
        loop {
            self.skip(&["at", "on", "the", "will", "her"]);
            if self.take(&["hull", "hulls", "low"]) {
                aim = Some(Aim::Hull);
            } else if self.take(&["rigging", "high"]) {
                aim = Some(Aim::Rigging);
            } else if self.take(&["within", "range"]) {
                self.skip(&["range"]);
                within = Some(
                    self.range()?.ok_or(Fault::Incomplete { word: "within", needs: "a range" })?,
                );
            } else if let Some(range) = self.range()? {
                within = Some(range);
            } else if let Some(named) = self.target()? {
                if target.replace(named).is_some() {
                    return Err(Fault::Incomplete { word: "fire", needs: "one target at a time" });
                }
            } else {
                break;
            }
        }
        // Each of these would otherwise steer her.
        let steers =
            ["starboard", "stbd", "right", "port", "larboard", "left", "back", "ahead", "forward"];
        let next = self.words.iter().find(|word| *word != "to");
        if next.is_some_and(|word| steers.contains(&word.as_str())) {
            return Err(Fault::FireSide);
        }
        let Some(target) = target else {
            return Ok(Signal::Fire(FireOrder { aim, within }).into());
        };
        if within.is_some() {
            self.items.push(Signal::Fire(FireOrder { aim: None, within }).into());
        }
        Ok(Act::Fire(target, aim).into())
    }

    fn hex(&mut self) -> Result<Hex, Fault> {
        let (word, rest) = self.words.split_first().ok_or(NotAHex)?;
        self.words = rest;
        let board = self.muster.board;
        let hex = board
            .terms
            .sheets
            .hex(word, |hex| self.ship.map_or(0, |ship| board[ship].berth.distance_to(hex)))?;
        if board.terms.sheets.contains(hex) { Ok(hex) } else { Err(Fault::OffTheMap(hex)) }
    }
}

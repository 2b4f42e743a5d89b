//! An order as understood. Its display is the spelling that drafts keep.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::{DIVISIONS, Fault, Who};
use crate::engine::SeatId;
use crate::games::flying_colors::board::{Board, CommandKind};
use crate::games::flying_colors::hex::{Direction, Hand, Hex, Hexes};
use crate::games::flying_colors::names::fold;
use crate::games::flying_colors::ship::{Name, Ship, ShipId};
use crate::games::flying_colors::tables::Aim;
use crate::games::flying_colors::team::Officer;
use crate::text::join;

/// One order as understood.
#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    pub who: Who,
    pub items: Vec<Item>,
}

/// One part of an order.
#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Signal(Signal),
    Act(Act),
    /// Let turns run on while nothing needs deciding, or take that back.
    UntilContact(bool),
    MoveFirst(bool),
    /// The kind of command that an admiral leads; `None` is whichever is bigger.
    Lead(Option<CommandKind>),
    ShiftFlag(Named),
    /// Forget this turn's ship orders.
    Belay,
    /// At the alternating pace, this command or ship goes next.
    Next,
    /// At the alternating pace, stop after one ship.
    OneShip,
    /// Hand these ships to a team-mate.
    Give(Officer),
    /// Give up a campaign's battle.
    Concede,
    /// The fleet's column comes onto the map by this hex.
    Enter(Hex),
}

/// An order that stands until it is changed.
#[derive(Clone, Debug, PartialEq)]
pub enum Signal {
    Course(Course),
    Sail(SailOrder),
    Fire(FireOrder),
    HoldFire,
    Target(Option<Named>),
    Board(bool),
    Ask(bool),
}

/// A signal that says how to steer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Course {
    Line,
    Turn(Turn, Manner),
    Engage(Hexes),
    KeepAway(Hexes),
    Withdraw {
        off_the_map: bool,
    },
    /// Engage only that third of the enemy, at this range.
    Attack(Third, Hexes),
    /// Pass through the enemy's line, astern of this ship or of the nearest.
    Break(Option<Named>),
    /// This ship, or any.
    Rake(Option<Named>),
    /// The two nearest lay her between them, and any others engage.
    Double(Named),
    /// Stand between this friend and the enemy.
    Cover(Named),
    WeatherGauge,
    /// Form line abreast of the enemy's, on his heading and at this range.
    Parallel(Hexes),
}

/// A third of a fleet's order of battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Third {
    Van,
    Centre,
    Rear,
}

impl Third {
    pub const ALL: [Self; 3] = [Self::Van, Self::Centre, Self::Rear];

    pub fn index(self) -> usize {
        self as usize
    }
}

impl Display for Third {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(DIVISIONS[self.index()])
    }
}

/// A change of heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Wear(Hand),
    Tack,
    To(Direction),
}

/// Whether ships turn at once or one after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    Together,
    InSuccession,
}

/// How much sail to carry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SailOrder {
    Plain,
    Full,
    FullUntilContact,
    Short,
}

/// Changes only what it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FireOrder {
    pub aim: Option<Aim>,
    pub within: Option<Hexes>,
}

/// Part of a ship order, which holds for one turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Act {
    Ahead(u8),
    Wear(Hand),
    Back(u8),
    Tack,
    To(Hex, Option<Direction>),
    Fire(Named, Option<Aim>),
    Grapple(Named),
    CutFree,
    Anchor,
    Weigh,
    /// Under oars for the rest of the order.
    Row,
    Regardless,
}

/// A ship that an order points at.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Named {
    pub id: ShipId,
    pub name: Name,
}

impl From<&Ship> for Named {
    fn from(ship: &Ship) -> Self {
        Self { id: ship.id, name: ship.name.clone() }
    }
}

impl From<Signal> for Item {
    fn from(signal: Signal) -> Self {
        Self::Signal(signal)
    }
}

impl From<Course> for Item {
    fn from(course: Course) -> Self {
        Signal::Course(course).into()
    }
}

impl From<Act> for Item {
    fn from(act: Act) -> Self {
        Self::Act(act)
    }
}

impl Order {
    /// The order for only those of its ships that are this seat's.
    pub fn within_charge(mut self, board: &Board, seat: SeatId) -> Result<Self, Fault> {
        let senior = board.officer(seat).and_then(|own| board.senior(own.fleet));
        let for_senior = self.items.iter().find_map(|item| match item {
            Item::Concede => Some("concede the battle"),
            Item::Enter(_) => Some("choose where the fleet enters"),
            _ => None,
        });
        if let Some((senior, to)) = senior.filter(|senior| senior.seat != seat).zip(for_senior) {
            return Err(Fault::NotSenior { senior: senior.name.clone(), to });
        }
        let flagship = self.who.admiral.map(|admiral| board[admiral].aboard);
        let for_admiral =
            self.items.iter().any(|item| matches!(item, Item::Lead(_) | Item::ShiftFlag(_)));
        let needed = flagship.filter(|&ship| for_admiral && !board.is_under(ship, seat));
        let first = self.who.ships.first().copied();
        self.who.ships.retain(|&ship| board.is_under(ship, seat));
        let theirs = needed.or(first.filter(|_| self.who.ships.is_empty()));
        match theirs.and_then(|ship| Some((ship, board.officer_over(ship)?))) {
            Some((ship, officer)) => {
                Err(Fault::TeamMates { ship: board[ship].name.clone(), seat: officer.name.clone() })
            }
            None => Ok(self),
        }
    }

    /// The same ships, told this instead.
    pub fn with(&self, items: impl IntoIterator<Item = Item>) -> Self {
        Self { who: self.who.clone(), items: items.into_iter().collect() }
    }
}

impl Course {
    /// It is one of the tactics, each of which says all that there is to say of where to sail.
    pub fn is_tactic(&self) -> bool {
        use Course::{Engage, KeepAway, Line, Turn, Withdraw};
        !matches!(self, Line | Turn(..) | Engage(_) | KeepAway(_) | Withdraw { .. })
    }
}

impl Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.who.label, join(&self.items, ", "))
    }
}

impl Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&fold(&self.name))
    }
}

impl Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Signal(signal) => signal.fmt(f),
            Self::Act(act) => act.fmt(f),
            Self::UntilContact(true) => f.write_str("until contact"),
            Self::UntilContact(false) => f.write_str("one turn"),
            Self::MoveFirst(true) => f.write_str("move first"),
            Self::MoveFirst(false) => f.write_str("move second"),
            Self::Lead(Some(kind)) => kind.fmt(f),
            Self::Lead(None) => f.write_str("either"),
            Self::ShiftFlag(ship) => write!(f, "shift to {ship}"),
            Self::Belay => f.write_str("belay"),
            Self::Concede => f.write_str("concede"),
            Self::Enter(hex) => write!(f, "enter {hex}"),
            Self::Next => f.write_str("next"),
            Self::OneShip => f.write_str("one ship"),
            Self::Give(officer) => write!(f, "give to {}", fold(&officer.post)),
        }
    }
}

impl Display for Signal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Course(course) => course.fmt(f),
            Self::Sail(sail) => sail.fmt(f),
            Self::Fire(FireOrder { aim: None, within: None }) => f.write_str("fire at will"),
            Self::Fire(FireOrder { aim, within }) => {
                f.write_str("fire")?;
                aim.map_or(Ok(()), |aim| write!(f, " {aim}"))?;
                within.map_or(Ok(()), |range| write!(f, " within {range}"))
            }
            Self::HoldFire => f.write_str("hold fire"),
            Self::Target(Some(ship)) => write!(f, "target {ship}"),
            Self::Target(None) => f.write_str("target any"),
            Self::Board(true) => f.write_str("grapple at will"),
            Self::Board(false) => f.write_str("no grappling"),
            Self::Ask(true) => f.write_str("ask"),
            Self::Ask(false) => f.write_str("no asking"),
        }
    }
}

impl Display for Course {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line => f.write_str("line"),
            Self::Turn(turn, manner) => {
                match turn {
                    Turn::Wear(hand) => hand.fmt(f)?,
                    Turn::Tack => f.write_str("tack")?,
                    Turn::To(heading) => write!(f, "heading {heading}")?,
                }
                f.write_str(if *manner == Manner::Together {
                    " together"
                } else {
                    " in succession"
                })
            }
            Self::Engage(range) => write!(f, "engage {range}"),
            Self::KeepAway(range) => write!(f, "keep away {range}"),
            Self::Withdraw { off_the_map: false } => f.write_str("withdraw"),
            Self::Withdraw { off_the_map: true } => f.write_str("withdraw regardless"),
            Self::Attack(third, range) => write!(f, "attack their {third} at {range}"),
            Self::Break(None) => f.write_str("break the line"),
            Self::Break(Some(ship)) => write!(f, "break the line at {ship}"),
            Self::Rake(None) => f.write_str("rake"),
            Self::Rake(Some(ship)) => write!(f, "rake {ship}"),
            Self::Double(ship) => write!(f, "double {ship}"),
            Self::Cover(ship) => write!(f, "cover {ship}"),
            Self::WeatherGauge => f.write_str("weather gauge"),
            Self::Parallel(range) => write!(f, "parallel {range}"),
        }
    }
}

impl Display for SailOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Plain => "plain sail",
            Self::Full => "full sail",
            Self::FullUntilContact => "full sail until contact",
            Self::Short => "short sail",
        })
    }
}

impl Display for Act {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ahead(hexes) => write!(f, "ahead {hexes}"),
            Self::Wear(hand) => hand.fmt(f),
            Self::Back(1) => f.write_str("back"),
            Self::Back(mp) => write!(f, "back {mp}"),
            Self::Tack => f.write_str("tack"),
            Self::To(hex, None) => write!(f, "to {hex}"),
            Self::To(hex, Some(heading)) => write!(f, "to {hex} heading {heading}"),
            Self::Fire(target, None) => write!(f, "fire {target}"),
            Self::Fire(target, Some(aim)) => write!(f, "fire {target} {aim}"),
            Self::Grapple(target) => write!(f, "grapple {target}"),
            Self::CutFree => f.write_str("cut free"),
            Self::Anchor => f.write_str("anchor"),
            Self::Weigh => f.write_str("weigh"),
            Self::Row => f.write_str("row"),
            Self::Regardless => f.write_str("regardless"),
        }
    }
}

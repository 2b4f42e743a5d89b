//! How one ship may move in one activation.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::hex::{Berth, Direction, Hand, Hex, Sheets};
use super::rules::sailing::{Mp, allowance};
use super::ship::{Sail, Ship};
use super::wind::{Attitude, Wind};

/// The hexsides that a ship may swing at anchor, where that is limited.
const MOST_SWING: i8 = 3;
/// The middle of the largest map.
const MID_OCEAN: Hex = Hex(40, 48);

/// One step of a ship's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Ahead,
    Wear(Hand),
    Back,
}

/// What a ship can do as her activation begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Way {
    Sailing,
    /// Her allowance is 0, but she may make one free wear.
    Becalmed,
    InIrons,
    Anchored,
    /// Dismasted, aground, fouled or grappled, or not yet in sight.
    Held,
    Rowing,
    /// She starts off the map, and can only go straight on.
    Entering,
}

/// Why a step cannot be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bar {
    NoMp,
    IntoWind,
    WearTwice,
    BeatingLimit,
    BackAtFullSail,
    BackLimit,
    Cable,
    Gone,
}

/// A ship part of the way through her move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Helm {
    pub way: Way,
    pub berth: Berth,
    pub mp: Mp,
    /// The most hexes that she may still advance while beating.
    pub beating_hexes: u8,
    backs: u8,
    just_wore: bool,
    free_wear: bool,
    /// How far she has swung, if that is limited.
    swing: Option<i8>,
    sail: Sail,
    wind: Wind,
    sheets: Sheets,
    wear: Mp,
    wear_to_beat: Mp,
}

/// A whole legal move.
#[derive(Clone, Debug)]
pub struct Move {
    pub steps: Vec<Step>,
    pub end: Berth,
}

/// A move, and each berth that it takes her to.
struct Track {
    steps: Vec<Step>,
    berths: Vec<Berth>,
}

/// Every move that a ship could make.
pub struct Tracks {
    tracks: Rc<[Track]>,
    /// From where the tracks were worked out to where she is.
    shift: Hex,
}

impl Tracks {
    /// Her berth after each step of the move that ends at `end`, if one has any step.
    pub fn to(&self, end: Berth) -> Option<impl Iterator<Item = Berth>> {
        let wanted = Berth { bow: end.bow - self.shift, ..end };
        let place = self.tracks.iter().position(|track| track.berths.last() == Some(&wanted))?;
        Some(self.iter().nth(place)?.1)
    }

    /// Each move's steps, and her berth after each of them.
    pub fn iter(&self) -> impl Iterator<Item = (&[Step], impl Iterator<Item = Berth> + Clone)> {
        let moved = |berth: &Berth| Berth { bow: berth.bow + self.shift, ..*berth };
        self.tracks.iter().map(move |track| (&track.steps[..], track.berths.iter().map(moved)))
    }
}

/// The MP that `ship` would have on `heading`.
pub fn speed(board: &Board, ship: &Ship, heading: Direction) -> Mp {
    let wind = board.wind;
    match wind.attitude(heading) {
        Attitude::InIrons => 0,
        attitude => speed_at(board, ship, attitude, heading),
    }
}

fn speed_at(board: &Board, ship: &Ship, attitude: Attitude, heading: Direction) -> Mp {
    let mp =
        allowance(attitude, ship.sail, board.wind.speed, ship.rigging_hits, &board.tables.sailing);
    if ship.dismasted { mp } else { mp.saturating_add_signed(set(board, heading)) }
}

/// What the current adds on `heading`. Every heading is within a hexside of upstream or of
/// downstream.
fn set(board: &Board, heading: Direction) -> i8 {
    let mp = board.tables.river.current;
    board.terms.current.map_or(0, |current| if current.apart(heading) <= 1 { mp } else { -mp })
}

/// Something other than her rigging keeps her where she is.
fn is_fast(board: &Board, ship: &Ship) -> bool {
    !ship.is_on_map() || ship.is_battery() || ship.aground.is_some() || board.is_tied(ship.id)
}

impl Way {
    pub fn of(board: &Board, ship: &Ship) -> Self {
        let way = Self::under_sail(board, ship);
        let helpless = matches!(way, Self::Held | Self::InIrons | Self::Becalmed);
        if helpless && Self::can_row(board, ship) { Self::Rowing } else { way }
    }

    fn can_row(board: &Board, ship: &Ship) -> bool {
        ship.has_oars() && !ship.anchored && !is_fast(board, ship)
    }

    fn under_sail(board: &Board, ship: &Ship) -> Self {
        if ship.entry().is_some() {
            Self::Entering
        } else if ship.dismasted || is_fast(board, ship) {
            Self::Held
        } else if ship.anchored {
            Self::Anchored
        } else if board.wind.attitude(ship.berth.heading) == Attitude::InIrons {
            Self::InIrons
        } else if speed(board, ship, ship.berth.heading) == 0 {
            Self::Becalmed
        } else {
            Self::Sailing
        }
    }
}

impl Helm {
    pub fn of(board: &Board, ship: &Ship) -> Self {
        Self::making(board, ship, Way::of(board, ship))
    }

    /// Her move under oars, if she can use them.
    pub fn rowing(board: &Board, ship: &Ship) -> Option<Self> {
        Way::can_row(board, ship).then(|| Self::making(board, ship, Way::Rowing))
    }

    fn making(board: &Board, ship: &Ship, way: Way) -> Self {
        let (rule, heading) = (&board.tables.sailing, ship.berth.heading);
        let helm = Self {
            way,
            berth: ship.berth,
            mp: 0,
            beating_hexes: speed_at(board, ship, Attitude::Beating, heading),
            backs: 0,
            just_wore: false,
            free_wear: matches!(way, Way::Becalmed | Way::Anchored),
            swing: (way == Way::Anchored && board.terms.anchor_limits).then_some(ship.swing),
            sail: ship.sail,
            wind: board.wind,
            sheets: board.terms.sheets,
            wear: rule.wear,
            wear_to_beat: rule.wear_to_beat,
        };
        let at_will = |mp: Mp| Self { mp, backs: mp, beating_hexes: mp, ..helm };
        match way {
            Way::Sailing => helm.with_mp(speed(board, ship, heading)),
            Way::Rowing => {
                at_will(board.tables.river.oars.saturating_add_signed(set(board, heading)))
            }
            // Whatever the wind does, a column works its way onto the map.
            Way::Entering => at_will(speed(board, ship, heading).max(helm.beating_hexes).max(1)),
            _ => helm,
        }
    }

    fn with_mp(self, mp: Mp) -> Self {
        Self { mp, backs: if self.sail == Sail::Full { 0 } else { mp.div_ceil(2) }, ..self }
    }

    /// She makes no more of her move.
    pub fn stopped(self) -> Self {
        Self { free_wear: false, ..self.with_mp(0) }
    }

    /// The turn that takes her into the wind, if she can tack.
    pub fn tack_hand(&self) -> Option<Hand> {
        let beating =
            self.way == Way::Sailing && self.wind.attitude(self.berth.heading) == Attitude::Beating;
        self.wind.windward(self.berth.heading).filter(|_| beating)
    }

    /// She has come through the wind with `mp`, which cannot exceed her allowance.
    pub fn tacked(self, hand: Hand, mp: Mp) -> Self {
        Self { berth: self.berth.turned(2 * hand.sign()), ..self.with_mp(mp.min(self.mp)) }
    }

    /// She failed to tack, and lies head to wind.
    pub fn missed_stays(self, hand: Hand) -> Self {
        Self { berth: self.berth.turned(hand.sign()), way: Way::InIrons, ..self.stopped() }
    }

    /// She has made the roll to get out of irons, and may turn either way.
    pub fn paying_off(self) -> Self {
        Self { free_wear: true, ..self }
    }

    /// She is free to turn out of irons, and this move would leave her in them.
    pub fn wastes_paying_off(&self, end: Berth) -> bool {
        self.way == Way::InIrons && self.free_wear && end == self.berth
    }

    pub fn has_exited(&self) -> bool {
        self.way != Way::Entering && !self.sheets.contains(self.berth.bow)
    }

    fn is_beating(&self) -> bool {
        self.wind.attitude(self.berth.heading) == Attitude::Beating
    }

    pub fn after(self, step: Step) -> Result<Self, Bar> {
        if self.has_exited() {
            return Err(Bar::Gone);
        }
        let spend = |cost: Mp| self.mp.checked_sub(cost).ok_or(Bar::NoMp);
        match step {
            Step::Ahead => Ok(Self {
                mp: spend(1)?,
                beating_hexes: self
                    .beating_hexes
                    .checked_sub(self.is_beating().into())
                    .ok_or(Bar::BeatingLimit)?,
                berth: self.berth.ahead(1),
                just_wore: false,
                ..self
            }),
            Step::Wear(_) if self.way == Way::Entering => Err(Bar::NoMp),
            Step::Wear(hand) if self.way == Way::Rowing => {
                Ok(Self { mp: spend(1)?, berth: self.berth.turned(hand.sign()), ..self })
            }
            Step::Wear(hand)
                if self.swing.is_some_and(|swing| (swing + hand.sign()).abs() > MOST_SWING) =>
            {
                Err(Bar::Cable)
            }
            Step::Back if self.sail == Sail::Full => Err(Bar::BackAtFullSail),
            Step::Back => Ok(Self {
                mp: spend(1)?,
                backs: self.backs.checked_sub(1).ok_or(Bar::BackLimit)?,
                ..self
            }),
            Step::Wear(hand) => {
                let berth = self.berth.turned(hand.sign());
                let cost = match self.wind.attitude(berth.heading) {
                    Attitude::InIrons if self.way != Way::Anchored => return Err(Bar::IntoWind),
                    _ if self.just_wore => return Err(Bar::WearTwice),
                    _ if self.free_wear => 0,
                    Attitude::Beating => self.wear_to_beat,
                    _ => self.wear,
                };
                Ok(Self { mp: spend(cost)?, berth, just_wore: true, free_wear: false, ..self })
            }
        }
    }

    /// All her MP are spent, can be spent backing sails, or lapse because she cannot advance.
    fn may_stop(&self) -> bool {
        self.mp <= self.backs || self.after(Step::Ahead).is_err()
    }

    /// Takes as many of `steps` as are legal, and then spends any spare MP going ahead.
    pub fn follow(mut self, steps: &[Step]) -> Move {
        let mut taken = Vec::new();
        for &step in steps {
            let Ok(next) = self.after(step) else { break };
            self = next;
            taken.push(step);
        }
        // Oars may rest.
        while let Some(next) =
            self.after(Step::Ahead).ok().filter(|_| self.way != Way::Rowing || steps.is_empty())
        {
            self = next;
            taken.push(Step::Ahead);
        }
        Move { steps: taken, end: self.berth }
    }

    /// Her berth now and after each of `steps`.
    pub fn berths(self, steps: &[Step]) -> Vec<Berth> {
        let mut berths = Vec::with_capacity(steps.len() + 1);
        berths.push(self.berth);
        berths.extend(steps.iter().scan(self, |helm, &step| {
            *helm = helm.after(step).ok()?;
            Some(helm.berth)
        }));
        berths
    }

    /// One move to each berth that she can end in, with the fewest wears. Backing sails is implied.
    pub fn moves(self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(32);
        self.explore(&mut Vec::with_capacity(16), &mut moves);
        moves
    }

    /// The same moves. Away from the map's edge they are alike wherever she is, so they are worked
    /// out once for each thread.
    pub fn tracks(self) -> Tracks {
        thread_local!(static KNOWN: RefCell<HashMap<Helm, Rc<[Track]>>> = RefCell::default());
        let tracks = |helm: Self| -> Rc<[Track]> {
            let track = |Move { steps, .. }| {
                let mut berths = helm.berths(&steps);
                berths.remove(0);
                Track { berths, steps }
            };
            helm.moves().into_iter().map(track).collect()
        };
        let has_room = |helm: Self| {
            let reach = |way| helm.sheets.contains(helm.berth.bow.toward(way, helm.mp.into()));
            Direction::ALL.into_iter().all(reach)
        };
        let berth = Berth { bow: MID_OCEAN, ..self.berth };
        let at_large = Self { berth, sheets: Sheets::ALL, ..self };
        if !has_room(self) || !has_room(at_large) {
            return Tracks { tracks: tracks(self), shift: Hex::ORIGIN };
        }
        let recall = |known: &mut HashMap<_, _>| {
            Rc::clone(known.entry(at_large).or_insert_with(|| tracks(at_large)))
        };
        Tracks { tracks: KNOWN.with_borrow_mut(recall), shift: self.berth.bow - MID_OCEAN }
    }

    fn explore(self, steps: &mut Vec<Step>, moves: &mut Vec<Move>) {
        if self.may_stop() {
            match moves.iter_mut().find(|known| known.end == self.berth) {
                Some(known) if wears(&known.steps) > wears(steps) => known.steps.clone_from(steps),
                Some(_) => {}
                None => moves.push(Move { steps: steps.clone(), end: self.berth }),
            }
        }
        for step in [Step::Ahead, Step::Wear(Hand::Starboard), Step::Wear(Hand::Port)] {
            if let Ok(next) = self.after(step) {
                steps.push(step);
                next.explore(steps, moves);
                steps.pop();
            }
        }
    }
}

pub fn wears(steps: &[Step]) -> usize {
    steps.iter().filter(|step| matches!(step, Step::Wear(_))).count()
}

pub fn hexes_made(steps: &[Step]) -> usize {
    steps.iter().filter(|&&step| step == Step::Ahead).count()
}

//! How one ship may move in one activation.

use super::board::Board;
use super::hex::{Berth, Direction, Hand, Sheets};
use super::rules::sailing::{Mp, allowance};
use super::ship::{Sail, Ship};
use super::wind::{Attitude, Wind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Ahead,
    Wear(Hand),
    Back,
}

/// What a ship can do as her activation begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Sailing,
    /// Her allowance is 0, but she may make one free wear.
    Becalmed,
    InIrons,
    Anchored,
    /// Dismasted, fouled or grappled.
    Held,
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
    Gone,
}

/// A ship part of the way through her move.
#[derive(Clone, Copy, Debug)]
pub struct Helm {
    pub way: Way,
    pub berth: Berth,
    pub mp: Mp,
    /// The most hexes that she may still advance while beating.
    pub beating_hexes: u8,
    backs: u8,
    just_wore: bool,
    free_wear: bool,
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

/// The MP that `ship` would have on `heading`.
pub fn speed(board: &Board, ship: &Ship, heading: Direction) -> Mp {
    let wind = board.wind;
    allowance(wind.attitude(heading), ship.sail, wind.speed, ship.rigging_hits, &board.tables.sailing)
}

impl Way {
    pub fn of(board: &Board, ship: &Ship) -> Self {
        if ship.dismasted || board.tied_to(ship.id).next().is_some() {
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
        let way = Way::of(board, ship);
        let rule = &board.tables.sailing;
        let helm = Self {
            way,
            berth: ship.berth,
            mp: 0,
            beating_hexes: allowance(Attitude::Beating, ship.sail, board.wind.speed, ship.rigging_hits, rule),
            backs: 0,
            just_wore: false,
            free_wear: matches!(way, Way::Becalmed | Way::Anchored),
            sail: ship.sail,
            wind: board.wind,
            sheets: board.terms.sheets,
            wear: rule.wear,
            wear_to_beat: rule.wear_to_beat,
        };
        if way == Way::Sailing { helm.with_mp(speed(board, ship, ship.berth.heading)) } else { helm }
    }

    fn with_mp(self, mp: Mp) -> Self {
        Self { mp, backs: if self.sail == Sail::Plain { mp.div_ceil(2) } else { 0 }, ..self }
    }

    /// She makes no more of her move.
    pub fn stopped(self) -> Self {
        Self { free_wear: false, ..self.with_mp(0) }
    }

    /// The turn that takes her into the wind, if she can tack.
    pub fn tack_hand(&self) -> Option<Hand> {
        let beating = self.way == Way::Sailing && self.wind.attitude(self.berth.heading) == Attitude::Beating;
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

    pub fn has_exited(&self) -> bool {
        !self.sheets.contains(self.berth.bow)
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
                beating_hexes: self.beating_hexes.checked_sub(self.is_beating().into()).ok_or(Bar::BeatingLimit)?,
                berth: self.berth.ahead(1),
                just_wore: false,
                ..self
            }),
            Step::Back if self.sail == Sail::Full => Err(Bar::BackAtFullSail),
            Step::Back => Ok(Self { mp: spend(1)?, backs: self.backs.checked_sub(1).ok_or(Bar::BackLimit)?, ..self }),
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
        while let Ok(next) = self.after(Step::Ahead) {
            self = next;
            taken.push(Step::Ahead);
        }
        Move { steps: taken, end: self.berth }
    }

    /// Her berth now and after each of `steps`.
    pub fn berths(self, steps: &[Step]) -> Vec<Berth> {
        let after = steps.iter().scan(self, |helm, &step| {
            *helm = helm.after(step).ok()?;
            Some(helm.berth)
        });
        std::iter::once(self.berth).chain(after).collect()
    }

    /// One move to each berth that she can end in, with the fewest wears. Backing sails is implied.
    pub fn moves(self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.explore(&mut Vec::new(), &mut moves);
        moves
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

//! Working an activation through without dice. The check, the read-back, the autopilot and play all
//! use it.

use super::board::{Board, Pilot};
use super::cards::{Cubes, Mode, Name, Talent, Weapon};
use super::orders::Fault;
use super::pirate::{Pirate, PirateId};
use super::rules::combat::Shot;
use super::rules::manoeuvre::{Course, Helm, Manoeuvre};
use super::ship::Ship;
use super::space::Pose;

/// The Gunship's trait works out to this Range.
pub const SUPPRESSES_WITHIN: u8 = 2;

/// One whole activation, as ordered.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flight {
    pub vent_first: Vec<Name>,
    pub forced: Helm,
    pub steps: Vec<Step>,
    pub no_rerolls: bool,
}

/// One thing that a pilot orders in an activation.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Move {
        part: Name,
        mode: Option<Mode>,
        helm: Helm,
    },
    /// With no target, at the pirate nearest a freighter.
    Shoot {
        part: Name,
        target: Option<PirateId>,
    },
    /// Every gun that bears and can be paid for, and perhaps missiles too.
    Fire {
        missiles: bool,
        target: Option<PirateId>,
    },
    Repair(Name),
}

/// What a step comes to when it is worked through.
#[derive(Clone, Debug)]
pub enum Act {
    /// The forced move has no part.
    Move {
        paid: Option<(usize, Cubes)>,
        course: Course,
    },
    Attack(Aim),
    /// It costs nothing.
    Skip(NoShot),
    Repair(usize),
}

/// A weapon laid on a target.
#[derive(Clone, Debug)]
pub struct Aim {
    pub slot: usize,
    pub weapon: Weapon,
    pub from: Pose,
    pub target: PirateId,
    /// The pilot chose the target, so no other will do.
    pub named: bool,
    pub shot: Shot,
}

/// Why an attack cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoShot {
    #[error("no gun that is ready bears on a pirate")]
    NoGun,
    #[error("no pirate is in the {0}'s arc and range")]
    NoTarget(Name),
    #[error("{1} is no longer there for the {0}")]
    Gone(Name, PirateId),
    #[error("{target} is at Range {range}, and the {part} fires at Range {reaches}")]
    OutOfRange { part: Name, target: PirateId, range: u8, reaches: String },
    #[error("{1} is outside the {0}'s {2}° arc")]
    OutOfArc(Name, PirateId, u16),
}

/// The pirate that a weapon fires at when none is named.
pub fn best_target(board: &Board, weapon: Weapon, from: Pose) -> Option<&Pirate> {
    board.worst_menace(board.present().filter(|pirate| weapon.bears(from, pirate.pose.at)))
}

/// An activation worked through without dice.
#[derive(Clone)]
pub struct Plot<'a> {
    board: &'a Board,
    /// As the acts leave it.
    pub ship: Ship,
    pub flight: Flight,
    pub acts: Vec<Act>,
    doubled: bool,
}

impl<'a> Plot<'a> {
    pub fn of(board: &'a Board, pilot: &Pilot, flight: &Flight) -> Result<Self, Fault> {
        let mut ship = pilot.ship.clone();
        if let Some(part) = flight.vent_first.iter().find(|part| ship.slot_of(part).is_none()) {
            return Err(Fault::no_part(&ship, part));
        }
        ship.begin_activation(&flight.vent_first);
        let build = ship.build.clone();
        let begun = Flight { steps: Vec::new(), ..flight.clone() };
        let mut plot = Self { board, ship, flight: begun, acts: Vec::new(), doubled: false };
        let course = plot.course("forced move", &build.forced, &flight.forced)?;
        plot.fly(None, course, &flight.forced);
        flight.steps.iter().try_for_each(|step| plot.take(step.clone()))?;
        Ok(plot)
    }

    /// A step that is refused changes nothing.
    pub fn take(&mut self, step: Step) -> Result<(), Fault> {
        match &step {
            Step::Move { part, mode, helm } => self.manoeuvre(part, *mode, helm)?,
            Step::Shoot { part, target } => self.shoot(part, *target)?,
            Step::Fire { missiles, target } => self.fire(*missiles, *target),
            Step::Repair(part) => self.repair(part)?,
        }
        self.flight.steps.push(step);
        Ok(())
    }

    pub fn may_double(&self) -> bool {
        self.ship.has(Talent::Doubles) && !self.doubled
    }

    pub fn aims(&self) -> impl Iterator<Item = &Aim> {
        self.acts.iter().filter_map(|act| if let Act::Attack(aim) = act { Some(aim) } else { None })
    }

    pub fn courses(&self) -> impl Iterator<Item = &Course> {
        self.acts
            .iter()
            .filter_map(|act| if let Act::Move { course, .. } = act { Some(course) } else { None })
    }

    /// The misses that the targeter can reroll, with power that no step needs.
    pub fn rerolls(&self) -> u8 {
        let targeter = self.ship.targeter().filter(|_| !self.flight.no_rerolls);
        targeter.map_or(0, |slot| self.ship.parts[slot].card.rerolls.min(self.ship.power()))
    }

    /// Each attack, with the rerolls that it can count on: the first gun's.
    pub fn attacks(&self) -> impl Iterator<Item = (&Aim, u8)> {
        let mut rerolls = self.rerolls();
        self.aims().map(move |aim| {
            (aim, if aim.weapon.missiles { 0 } else { std::mem::take(&mut rerolls) })
        })
    }

    pub fn mean_damage(&self) -> f64 {
        self.attacks().map(|(aim, rerolls)| aim.shot.mean(rerolls)).sum()
    }

    /// The weapons that could be fired from here, each with its target.
    pub fn openings(&self, preferred: Option<PirateId>) -> Vec<(Name, PirateId)> {
        let opening = |slot: usize| {
            let part = &self.ship.parts[slot];
            let weapon =
                part.card.weapon.filter(|weapon| part.is_ready() && self.affords(weapon.cost()))?;
            let aim = |target| self.aim(slot, weapon, target).ok();
            Some((part.card.name.clone(), aim(preferred).or_else(|| aim(None))?.target))
        };
        (0..self.ship.parts.len()).filter_map(opening).collect()
    }

    fn affords(&self, cost: Cubes) -> bool {
        cost.power <= self.ship.power()
    }

    fn must_afford(&self, part: &Name, cost: Cubes) -> Result<(), Fault> {
        let short =
            || Fault::NoPower { part: part.clone(), needs: cost.power, has: self.ship.power() };
        self.affords(cost).then_some(()).ok_or_else(short)
    }

    fn slot(&self, part: &Name) -> Result<usize, Fault> {
        self.ship.slot_of(part).ok_or_else(|| Fault::no_part(&self.ship, part))
    }

    fn ready(&self, part: &Name) -> Result<usize, Fault> {
        let slot = self.slot(part)?;
        let fitted = &self.ship.parts[slot];
        let used = self.acts.iter().any(|act| match act {
            Act::Move { paid: Some((used, _)), .. }
            | Act::Attack(Aim { slot: used, .. })
            | Act::Repair(used) => *used == slot,
            _ => false,
        });
        match fitted.is_ready() {
            true => Ok(slot),
            false if fitted.disabled => {
                Err(Fault::Disabled { part: part.clone(), repair: fitted.card.repair })
            }
            false if used => Err(Fault::UsedTwice(part.clone())),
            false => Err(Fault::Hot {
                part: part.clone(),
                cubes: fitted.cubes,
                vent: self.ship.build.vent,
            }),
        }
    }

    fn course(&self, what: &str, moves: &Manoeuvre, helm: &Helm) -> Result<Course, Fault> {
        if helm.double && !self.may_double() {
            return Err(if self.doubled { Fault::DoubledTwice } else { Fault::CannotDouble });
        }
        moves.fly(self.ship.pose, helm).map_err(|misfit| Fault::Misfit {
            what: what.into(),
            misfit,
            moves: moves.clone(),
        })
    }

    fn fly(&mut self, paid: Option<(usize, Cubes)>, course: Course, helm: &Helm) {
        if let Some((slot, cost)) = paid {
            self.ship.parts[slot].cubes = cost;
        }
        self.ship.follow(&course);
        self.doubled |= helm.double;
        self.acts.push(Act::Move { paid, course });
    }

    fn manoeuvre(&mut self, part: &Name, mode: Option<Mode>, helm: &Helm) -> Result<(), Fault> {
        let slot = self.ready(part)?;
        let card = self.ship.parts[slot].card.clone();
        let mut fault = None;
        for way in card.uses.iter().filter(|way| way.mode == mode) {
            match self.course(part, &way.moves, helm) {
                Ok(course) => {
                    self.must_afford(part, way.cost())?;
                    self.fly(Some((slot, way.cost())), course, helm);
                    return Ok(());
                }
                Err(misfit) => fault = Some(misfit),
            }
        }
        Err(fault.unwrap_or(Fault::NoSuchUse(card)))
    }

    fn aim(&self, slot: usize, weapon: Weapon, named: Option<PirateId>) -> Result<Aim, NoShot> {
        let (from, part) = (self.ship.pose, || self.ship.parts[slot].card.name.clone());
        let pirate = match named {
            Some(id) => self
                .board
                .pirate(id)
                .filter(|it| it.is_present())
                .ok_or_else(|| NoShot::Gone(part(), id))?,
            None => {
                best_target(self.board, weapon, from).ok_or_else(|| NoShot::NoTarget(part()))?
            }
        };
        let (target, range) = (pirate.id, from.at.range(pirate.pose.at));
        if !weapon.reaches(range) {
            return Err(NoShot::OutOfRange {
                part: part(),
                target,
                range,
                reaches: weapon.ranges(),
            });
        }
        if !from.covers(weapon.arc, pirate.pose.at) {
            return Err(NoShot::OutOfArc(part(), target, weapon.arc));
        }
        let suppresses = |aim: &&Aim| {
            self.ship.has(Talent::Suppresses)
                && aim.target == target
                && !aim.weapon.missiles
                && aim.from.at.range(pirate.pose.at) <= SUPPRESSES_WITHIN
        };
        // Missiles strike after their target has reset its Evasion.
        let evasion = match weapon.missiles {
            true => pirate.kind.evasion(),
            false => pirate.evasion.saturating_sub(self.aims().filter(suppresses).count() as u8),
        };
        let shot = Shot::at_pirate(
            weapon,
            evasion,
            pirate.pose.aspect_to(from.at),
            self.ship.has(Talent::Pierces),
        );
        Ok(Aim { slot, weapon, from, target, named: named.is_some(), shot })
    }

    fn attack(&mut self, aim: Aim) {
        self.ship.parts[aim.slot].cubes = aim.weapon.cost();
        self.acts.push(Act::Attack(aim));
    }

    fn shoot(&mut self, part: &Name, target: Option<PirateId>) -> Result<(), Fault> {
        let slot = self.ready(part)?;
        let card = &self.ship.parts[slot].card;
        let weapon = card.weapon.ok_or_else(|| Fault::NoSuchUse(card.clone()))?;
        match self.aim(slot, weapon, target) {
            Ok(aim) => self.must_afford(part, weapon.cost()).map(|()| self.attack(aim))?,
            Err(why) => self.acts.push(Act::Skip(why)),
        }
        Ok(())
    }

    fn fire(&mut self, missiles: bool, target: Option<PirateId>) {
        let before = self.acts.len();
        let mut why = NoShot::NoGun;
        for slot in 0..self.ship.parts.len() {
            let part = &self.ship.parts[slot];
            let usable = |it: &Weapon| {
                part.is_ready() && (missiles || !it.missiles) && self.affords(it.cost())
            };
            match part.card.weapon.filter(usable).map(|weapon| self.aim(slot, weapon, target)) {
                Some(Ok(aim)) => self.attack(aim),
                Some(Err(reason)) if target.is_some() => why = reason,
                _ => {}
            }
        }
        if self.acts.len() == before {
            self.acts.push(Act::Skip(why));
        }
    }

    fn repair(&mut self, part: &Name) -> Result<(), Fault> {
        let slot = self.slot(part)?;
        if !self.ship.parts[slot].disabled {
            return Err(Fault::NotDisabled(part.clone()));
        }
        self.must_afford(part, Cubes::power(self.ship.parts[slot].card.repair))?;
        self.ship.repair(slot);
        self.acts.push(Act::Repair(slot));
        Ok(())
    }
}

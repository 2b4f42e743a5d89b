//! All that both sides can see, and the measurements that the rules ask for.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::geometry::{Cm, Footprint, Pose, Spot, at_most};
use super::ground::{Edge, Going, Ground, Terrain};
use super::moment::Moment;
use super::numbers::Numbers;
use super::rules::deploy::Battalion;
use super::rules::march::Marcher;
use super::rules::morale::may_rally;
use super::troops::{Formation, Nation, Rating};
use super::unit::{ArmyId, Base, Brigade, BrigadeId, Name, Presence, Unit, UnitId};
use crate::engine::Lead;
use crate::engine::par::Par;
use crate::map::Vector;

/// The lead in points that wins.
pub const WINNING_LEAD: f32 = 2.0;
/// What breaking the enemy's army adds to the margin, besides every objective.
pub const COLLAPSE: f32 = 2.0;
/// Units this near are touching.
const CONTACT: Cm = 0.5;

/// What the scenario lays down for the whole battle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Terms {
    pub title: Name,
    pub year: u16,
    pub turns: u32,
    /// The turns played for each set of orders.
    pub bound: u32,
    pub rifles: bool,
    pub defender: ArmyId,
    pub dusk: Option<Dusk>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub par: Option<Par>,
}

/// When the light fails, and how far troops see after that.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dusk {
    pub from: u32,
    pub sight: u8,
}

/// One side, with its commander and its edge of the table.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Army {
    /// "British".
    pub name: Name,
    pub nation: Nation,
    pub edge: Edge,
    pub commander: Commander,
    /// The die that maddens a unit which long-range guns have shaken, if that rule is on.
    pub maddened_on: Option<u8>,
    /// From this turn its units score by leaving at their own edge.
    pub escapes_from: Option<u32>,
}

/// An army's general.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Commander {
    pub name: Name,
    pub rating: Rating,
    pub at: Spot,
}

/// A place that is worth points to its holder.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Objective {
    pub name: Name,
    pub at: Spot,
    pub points: u8,
    pub holder: ArmyId,
}

/// What the last bound left on the map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mark {
    Shot { battery: UnitId, target: UnitId, from: Spot, to: Spot },
    Combat { between: [UnitId; 2], at: Spot },
    Dispersed { unit: UnitId },
}

impl Mark {
    /// Whether it is a later shot of the same battery, or a later round of the same combat.
    pub fn replaces(self, old: Self) -> bool {
        match (self, old) {
            (Self::Shot { battery: a, .. }, Self::Shot { battery: b, .. }) => a == b,
            (Self::Combat { between: a, .. }, Self::Combat { between: b, .. }) => a == b,
            _ => false,
        }
    }
}

/// Who won a battle, and why.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    pub winner: Option<ArmyId>,
    pub cause: Cause,
}

/// Why a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cause {
    Collapse,
    Points,
    Resignation,
}

/// The public state of a battle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Field {
    pub terms: Terms,
    pub numbers: Numbers,
    pub ground: Ground,
    pub objectives: Vec<Objective>,
    /// The turn being played, or the next to be. Once the battle has ended, the last that was.
    pub turn: u32,
    pub armies: [Army; 2],
    pub brigades: Vec<Brigade>,
    pub units: Vec<Unit>,
    pub screen: Vec<Base>,
    pub marks: Vec<Mark>,
    /// The last bound, part by part.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moments: Vec<Arc<Moment>>,
    pub ending: Option<Ending>,
    #[serde(default)]
    pub lead: Lead<ArmyId>,
}

macro_rules! indexed {
    ($($id:ty => $list:ident: $item:ty),*) => {$(
        impl Index<$id> for Field {
            type Output = $item;
            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$list[usize::from(id.0)]
            }
        }

        impl IndexMut<$id> for Field {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$list[usize::from(id.0)]
            }
        }
    )*};
}

indexed!(ArmyId => armies: Army, BrigadeId => brigades: Brigade, UnitId => units: Unit);

/// The item with the least measure. A tie goes to the first listed.
pub fn least<T>(items: impl IntoIterator<Item = T>, measure: impl Fn(&T) -> f32) -> Option<T> {
    items
        .into_iter()
        .map(|item| (measure(&item), item))
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, item)| item)
}

impl Field {
    pub fn on_table(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.units.iter().filter(|unit| unit.is_on_table())
    }

    pub fn troops(&self, army: ArmyId) -> impl Iterator<Item = &Unit> + Clone {
        self.on_table().filter(move |unit| unit.army == army)
    }

    pub fn enemies(&self, unit: &Unit) -> impl Iterator<Item = &Unit> + Clone + use<'_> {
        self.troops(unit.army.enemy())
    }

    pub fn friends(&self, unit: &Unit) -> impl Iterator<Item = &Unit> + Clone + use<'_> {
        let id = unit.id;
        self.troops(unit.army).filter(move |friend| friend.id != id)
    }

    /// All of a brigade's units, wherever they are.
    pub fn roll(&self, brigade: BrigadeId) -> impl Iterator<Item = &Unit> + Clone {
        self.units.iter().filter(move |unit| unit.brigade == brigade)
    }

    pub fn members(&self, brigade: BrigadeId) -> impl Iterator<Item = &Unit> + Clone {
        self.roll(brigade).filter(|unit| unit.is_on_table())
    }

    /// Whether a command is down to one unit, which then moves at its own rate.
    pub fn is_alone(&self, brigade: BrigadeId) -> bool {
        self.members(brigade).nth(1).is_none()
    }

    /// An army's brigades that are on the table or yet to enter.
    pub fn commands(&self, army: ArmyId) -> impl Iterator<Item = &Brigade> + Clone {
        self.brigades
            .iter()
            .filter(move |brigade| brigade.army == army && self.is_in_play(brigade.id))
    }

    pub fn is_in_play(&self, brigade: BrigadeId) -> bool {
        self.members(brigade).next().is_some() || self.is_awaited(brigade)
    }

    pub fn is_awaited(&self, brigade: BrigadeId) -> bool {
        self[brigade].enters.is_some()
    }

    pub fn brigadier(&self, brigade: BrigadeId) -> Spot {
        self[self[brigade].regulating].pose.at
    }

    /// From the commander to a brigadier.
    pub fn ride_to(&self, brigade: BrigadeId) -> Cm {
        self[self[brigade].army].commander.at.distance(self.brigadier(brigade))
    }

    pub fn going(&self, at: Spot) -> Going {
        self.ground.going(at, self.turn)
    }

    pub fn has_cover(&self, unit: &Unit) -> bool {
        let going = self.going(unit.pose.at);
        if unit.formation.is_open() { going.covers_skirmishers() } else { going.covers_formed() }
    }

    /// A unit's move for a whole turn. Broken foot and guns run as they flee, whatever their
    /// formation was.
    pub fn rate(&self, unit: &Unit, going: Going, alone: bool, flees: bool) -> Cm {
        let Unit { kind, formation, horse, condition, .. } = *unit;
        if flees && !kind.is_cavalry() {
            return self.numbers.rates.open_order[1];
        }
        let disordered = condition.disordered && !unit.is_lost();
        let on_road = going.is(Terrain::Road);
        Marcher { kind, formation, horse, on_road, disordered }.rate(alone, &self.numbers)
    }

    pub fn is_dark(&self) -> bool {
        self.terms.dusk.is_some_and(|dusk| self.turn >= dusk.from)
    }

    /// How far anyone can see.
    pub fn daylight(&self) -> Cm {
        self.terms.dusk.filter(|_| self.is_dark()).map_or(Cm::MAX, |dusk| dusk.sight.into())
    }

    /// Whether the ground and the light let one unit see another.
    pub fn could_see(&self, unit: &Unit, target: &Unit) -> bool {
        let (from, theirs) = (unit.pose.at, target.footprint());
        (!self.is_dark() || at_most(unit.footprint().gap(&theirs), self.daylight()))
            && [theirs.nearest(from), target.pose.at]
                .into_iter()
                .any(|to| self.ground.is_clear(from, to))
    }

    /// Whether no formed unit stands between the two.
    pub fn is_open_between(&self, unit: &Unit, target: &Unit) -> bool {
        let (from, to) = (unit.pose.at, target.footprint().nearest(unit.pose.at));
        let third =
            |other: &&Unit| other.is_solid() && other.id != unit.id && other.id != target.id;
        let line = Footprint::line(from, to);
        !self.on_table().filter(third).any(|other| other.footprint().overlaps(&line))
    }

    /// From a hill, one sees over the heads of formed units.
    pub fn sees(&self, unit: &Unit, target: &Unit) -> bool {
        self.could_see(unit, target)
            && (self.going(unit.pose.at).is(Terrain::Hill) || self.is_open_between(unit, target))
    }

    /// Whether `unit` is placed to bring `enemy` to a formed combat.
    pub fn engages(&self, unit: &Unit, enemy: &Unit) -> bool {
        let by_fire = unit.kind.is_infantry() && !enemy.formation.is_open();
        let (ours, theirs) = (unit.footprint(), enemy.footprint());
        unit.is_close_packed()
            && ours.within(&theirs, if by_fire { self.numbers.reach.combat } else { CONTACT })
            && (ours.has_in_front(&theirs) || unit.formation == Formation::Square)
    }

    /// Squares and troops in a village have no flank.
    pub fn outflanks(&self, unit: &Unit, target: &Unit) -> bool {
        let all_round = target.formation == Formation::Square
            || self.going(target.pose.at).is(Terrain::Village);
        !all_round && target.footprint().is_outflanked_by(&unit.footprint())
    }

    pub fn opponents<'a>(&'a self, unit: &'a Unit) -> impl Iterator<Item = &'a Unit> {
        let (ours, reach) = (unit.footprint(), self.numbers.reach.combat.max(CONTACT));
        self.enemies(unit).filter(move |enemy| {
            ours.might_be_within(&enemy.footprint(), reach + 1.0)
                && (self.engages(unit, enemy) || self.engages(enemy, unit))
        })
    }

    pub fn is_engaged(&self, unit: &Unit) -> bool {
        self.opponents(unit).any(|enemy| !enemy.is_lost())
    }

    /// Whether an unbroken formed enemy or battery is within `limit`.
    pub fn is_threatened(&self, unit: &Unit, limit: Cm) -> bool {
        let ours = unit.footprint();
        self.enemies(unit).any(|enemy| enemy.is_solid() && ours.within(&enemy.footprint(), limit))
    }

    pub fn nearest_enemy(&self, unit: &Unit) -> Option<&Unit> {
        let ours = unit.footprint();
        least(self.enemies(unit).filter(|enemy| !enemy.is_lost()), |enemy| {
            ours.gap(&enemy.footprint())
        })
    }

    pub fn is_behind_a_line(&self, unit: &Unit) -> bool {
        let from = unit.footprint().centre;
        self.nearest_enemy(unit).is_none_or(|enemy| {
            let line = Footprint::line(from, enemy.footprint().centre);
            self.friends(unit).any(|friend| friend.is_solid() && friend.footprint().overlaps(&line))
        })
    }

    fn is_under_guns(&self, unit: &Unit) -> bool {
        self.enemies(unit).any(|enemy| {
            let ready = enemy.formation == Formation::Unlimbered && !enemy.is_lost();
            ready && enemy.footprint().within(&unit.footprint(), self.numbers.guns(enemy.kind).1)
        })
    }

    /// The brigadier if he is near enough, else the unit's own officer.
    pub fn officer(&self, unit: &Unit) -> Rating {
        let near = at_most(
            unit.footprint().distance(self.brigadier(unit.brigade)),
            self.numbers.command.brigadier,
        );
        if near { self[unit.brigade].rating } else { Rating::Regimental }
    }

    pub fn commander_within(&self, unit: &Unit, limit: Cm) -> bool {
        at_most(unit.footprint().distance(self[unit.army].commander.at), limit)
    }

    /// Whether a unit is placed to try a rally. A broken one must be clear of the enemy.
    pub fn may_rally(&self, unit: &Unit) -> bool {
        let is_pursued = unit.is_lost() && self.is_threatened(unit, self.numbers.reach.halt);
        !is_pursued
            && !self.is_engaged(unit)
            && may_rally(self.is_behind_a_line(unit), self.is_under_guns(unit))
    }

    /// The best officer at hand to rally a unit.
    pub fn rallier(&self, unit: &Unit) -> Rating {
        let commander = self[unit.army].commander.rating;
        let near = self.commander_within(unit, self.numbers.command.near);
        if near { commander.min(self.officer(unit)) } else { self.officer(unit) }
    }

    /// Whose drill book a brigade skirmishes by.
    pub fn drill(&self, brigade: BrigadeId) -> Nation {
        self[brigade].drill.unwrap_or(self[self[brigade].army].nation)
    }

    pub fn battalion(&self, unit: &Unit) -> Battalion {
        let Unit { kind, class, bases, .. } = *unit;
        Battalion { nation: self.drill(unit.brigade), year: self.terms.year, kind, class, bases }
    }

    /// The unit, other than `but`, that stands on this ground.
    pub fn occupant(&self, ground: &Footprint, but: UnitId) -> Option<&Unit> {
        self.on_table().find(|other| other.id != but && other.footprint().overlaps(ground))
    }

    /// The nearest place to `pose` at which a unit fits on the table, out of the enemy's reach.
    pub fn room_for(&self, unit: &Unit, pose: Pose) -> Option<Pose> {
        let rings = (0..40u8)
            .flat_map(|ring| (0..12u8).map(move |step| (f32::from(ring), 30.0 * f32::from(step))));
        rings
            .map(|(radius, bearing)| {
                pose.shifted(Spot::bearing(pose.facing() + 180.0 + bearing) * radius)
            })
            .find(|&pose| {
                let ground = unit.footprint_at(pose);
                let clearance = |other: &Unit| {
                    if other.army == unit.army { 0.5 } else { self.numbers.reach.combat }
                };
                self.ground.overhang(&ground).length() < 0.01
                    && !self.on_table().any(|other| {
                        other.id != unit.id && ground.within(&other.footprint(), clearance(other))
                    })
            })
    }

    /// How many of an army's units are broken or dispersed, and how many it has.
    pub fn losses(&self, army: ArmyId) -> (usize, usize) {
        let units = self.units.iter().filter(|unit| unit.army == army && unit.counts());
        (units.clone().filter(|unit| unit.is_lost()).count(), units.count())
    }

    /// Victory points as things stand. An escape is worth a half.
    pub fn score(&self, army: ArmyId) -> f32 {
        let held =
            self.objectives.iter().filter(|it| it.holder == army).map(|it| f32::from(it.points));
        let escaped =
            |unit: &&Unit| unit.army == army && unit.counts() && unit.presence == Presence::Escaped;
        held.sum::<f32>()
            + self.losses(army.enemy()).0 as f32
            + self.units.iter().filter(escaped).count() as f32 / 2.0
    }

    /// An army's points as par counts them. One that collapses gives up its objectives.
    pub fn merit(&self, army: ArmyId) -> f32 {
        let collapse = self.ending.filter(|ending| ending.cause == Cause::Collapse);
        let Some(victor) = collapse.and_then(|ending| ending.winner) else {
            return self.score(army);
        };
        let given_up = self.objectives.iter().filter(|it| it.holder != victor);
        let given_up: f32 = given_up.map(|it| f32::from(it.points)).sum();
        self.score(army) + if army == victor { given_up + COLLAPSE } else { -given_up }
    }

    pub fn par_decides(&self) -> bool {
        self.terms.par.is_some_and(|par| par.decides)
    }

    /// The army that would win on points now.
    pub fn ahead(&self) -> Option<ArmyId> {
        let leads = |&army: &ArmyId| self.score(army) - self.score(army.enemy()) >= WINNING_LEAD;
        ArmyId::BOTH.into_iter().find(leads)
    }

    /// How many more units an army must lose to collapse, which it does at half.
    pub fn losses_to_collapse(&self, army: ArmyId) -> usize {
        let (lost, units) = self.losses(army);
        units.div_ceil(2).saturating_sub(lost)
    }

    pub fn may_escape(&self, army: ArmyId) -> bool {
        self[army].escapes_from.is_some_and(|first| self.turn >= first)
    }

    /// The last turn of the coming bound.
    pub fn bound_ends(&self) -> u32 {
        (self.turn + self.terms.bound - 1).min(self.terms.turns)
    }
}

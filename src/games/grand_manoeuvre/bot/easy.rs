//! Rules of thumb, with no look ahead. They are all of the easy bot, and the habits of the others.

use super::super::field::{Field, Objective, least};
use super::super::geometry::{Cm, Spot, swing};
use super::super::orders::{self, Clause, Goal, Order, Plan, RallyWhom, Task, Who};
use super::super::rules::morale::Rally;
use super::super::staff::Staff;
use super::super::troops::{Formation, Morale, Skirmishing};
use super::super::unit::{ArmyId, Brigade, BrigadeId, Spirit, Unit};
use crate::map::Vector;

/// A defender strikes at an enemy this near, if he is busy or shaken.
pub const SORTIE: Cm = 24.0;
/// An enemy this near to an objective is a threat to it.
pub const MENACE: Cm = 36.0;
/// How much further a brigade would go to have an enemy to itself.
const CROWDING: Cm = 16.0;
/// A flank march keeps this wide of the enemy's line.
pub const BERTH: Cm = 14.0;
/// A brigade that stands turns to an enemy who is more degrees than this from its front.
pub const ASKEW: f32 = 50.0;
/// A shaken unit is worth rallying at these odds, or at worse ones with the battle going badly.
pub const FAIR_CHANCE: f64 = 0.5;
const LAST_CHANCE: f64 = 0.3;

/// A brigade's task, with any waypoint and any facing to take.
#[derive(Clone, Copy)]
pub struct March {
    pub task: Task,
    pub via: Option<Goal>,
    pub facing: Option<u16>,
}

impl From<Task> for March {
    fn from(task: Task) -> Self {
        Self { task, via: None, facing: None }
    }
}

impl March {
    pub fn attack(goal: Goal, via: Option<Goal>) -> Self {
        Self { via, ..Task::Attack(goal).into() }
    }

    /// It holds, and turns to any `bearing`, to the nearest 15°.
    pub fn hold(bearing: Option<f32>) -> Self {
        let facing = bearing.map(|it| (it / 15.0).round() as u16 * 15 % 360);
        Self { facing, ..Task::Hold.into() }
    }
}

/// One army's view of the field, as its brigades are given orders in turn.
pub struct General<'a> {
    pub field: &'a Field,
    pub staff: &'a Staff,
    pub army: ArmyId,
    /// What brigades have been set against so far.
    pub claimed: Vec<Goal>,
}

pub fn orders(field: &Field, staff: &Staff) -> Vec<Order> {
    let mut general = General::new(field, staff);
    let brigades = general.brigades();
    let mut wishes = Vec::new();
    for brigade in &brigades {
        let clauses = [general.march(brigade), general.routine(brigade)].concat();
        if !clauses.is_empty() && !staff.has_pending(brigade.id) {
            wishes.push(Order::new(field, vec![Who::Brigade(brigade.id)], clauses));
        }
    }
    let ride = brigades.iter().find(|it| general.is_fit(it.id)).map(|it| Goal::Brigade(it.id));
    if ride.is_some() && ride != staff.ride {
        wishes.push(Order::new(field, vec![Who::Commander(staff.army)], vec![Clause::Ride(ride)]));
    }
    wishes.retain(|order| orders::check(field, &Plan::default(), order).is_ok());
    wishes
}

impl<'a> General<'a> {
    pub fn new(field: &'a Field, staff: &'a Staff) -> Self {
        Self { field, staff, army: staff.army, claimed: Vec::new() }
    }

    /// The brigades that take orders. The nearest infantry is first, and so chooses first.
    pub fn brigades(&self) -> Vec<&'a Brigade> {
        let lateness = |it: &Brigade| {
            self.distance_to_enemy(it.id) + if self.is_horse(it.id) { 1e3 } else { 0.0 }
        };
        let brigades = self.field.commands(self.army).filter(|it| it.spirit != Spirit::Beaten);
        let mut brigades: Vec<_> = brigades.map(|it| (lateness(it), it)).collect();
        brigades.sort_by(|a, b| a.0.total_cmp(&b.0));
        brigades.into_iter().map(|it| it.1).collect()
    }

    /// A brigade's battalions and regiments that are not yet lost.
    pub fn troops(&self, brigade: BrigadeId) -> impl Iterator<Item = &'a Unit> + Clone + use<'a> {
        self.field.roll(brigade).filter(|unit| {
            unit.counts() && unit.is_in_play() && !unit.is_lost() && !unit.kind.is_battery()
        })
    }

    pub fn is_fit(&self, brigade: BrigadeId) -> bool {
        self.troops(brigade).any(Unit::is_steady)
    }

    pub fn is_horse(&self, brigade: BrigadeId) -> bool {
        self.troops(brigade).all(|unit| unit.kind.is_cavalry())
    }

    pub fn is_engaged(&self, brigade: BrigadeId) -> bool {
        self.field.members(brigade).any(|unit| self.field.is_engaged(unit))
    }

    pub fn enemies(&self) -> impl Iterator<Item = &'a Brigade> + Clone + use<'a> {
        let field = self.field;
        field.commands(self.army.enemy()).filter(move |it| field.members(it.id).any(Unit::is_solid))
    }

    pub fn distance(&self, brigade: BrigadeId, to: Spot) -> Cm {
        let standing = self.field.members(brigade).filter(|unit| !unit.is_lost());
        standing
            .map(|unit| unit.footprint().distance(to))
            .reduce(Cm::min)
            .unwrap_or(self.field[brigade].guide.at.distance(to))
    }

    pub fn distance_to_enemy(&self, brigade: BrigadeId) -> Cm {
        self.enemies()
            .map(|enemy| self.distance(enemy.id, self.field.brigadier(brigade)))
            .fold(Cm::MAX, Cm::min)
    }

    fn crowding(&self, goal: Goal) -> Cm {
        CROWDING * self.claimed.iter().filter(|&&other| other == goal).count() as Cm
    }

    pub fn objectives(&self) -> impl Iterator<Item = (Goal, &'a Objective)> + Clone + use<'a> {
        self.field
            .objectives
            .iter()
            .enumerate()
            .map(|(nth, objective)| (Goal::Objective(nth), objective))
    }

    /// The objectives that the enemy holds.
    pub fn wanted(&self) -> impl Iterator<Item = (Goal, &'a Objective)> + Clone + use<'a> {
        let army = self.army;
        self.objectives().filter(move |(_, it)| it.holder != army)
    }

    pub fn nearest_enemy(&self, to: Spot) -> Option<&'a Brigade> {
        least(self.enemies(), |enemy| self.distance(enemy.id, to))
    }

    pub fn defends(&self) -> bool {
        self.army == self.field.terms.defender
    }

    /// Shaken units are risked only if each has at least this `chance` to rally.
    pub fn whom_to_rally(&self, brigade: BrigadeId, chance: f64) -> RallyWhom {
        let shaken = self.troops(brigade).filter(|unit| unit.morale() == Morale::Shaken);
        let odds = shaken.map(|unit| Rally::chance(unit.class, self.field.rallier(unit)));
        let is_worth_it = odds.reduce(f64::min).is_some_and(|worst| worst >= chance);
        if is_worth_it { RallyWhom::All } else { RallyWhom::Broken }
    }

    /// What a brigade should be doing. `None` if it has only guns or skirmishers.
    pub fn choose(&self, brigade: &Brigade) -> Option<March> {
        let id = brigade.id;
        Some(match (self.is_fit(id), self.defends()) {
            _ if self.should_escape(brigade) => Task::Withdraw.into(),
            _ if self.troops(id).next().is_none() => return None,
            (false, false) if self.distance_to_enemy(id) < SORTIE => Task::Retire(None).into(),
            (false, _) => Task::Hold.into(),
            (true, true) => self.defend(brigade),
            (true, false) => self.attack(brigade),
        })
    }

    /// The clauses that change what a brigade is doing.
    fn march(&mut self, brigade: &Brigade) -> Vec<Clause> {
        let standing = self.staff.orders(brigade.id);
        let Some(March { task, via, facing }) = self.choose(brigade) else { return Vec::new() };
        self.claimed.extend(task.goal());
        let changed =
            task != standing.task && !(task == Task::Hold && standing.task == Task::Reserve);
        let facing = facing.filter(|&facing| changed || standing.facing != Some(facing));
        changed
            .then(|| Clause::Task(task, Vec::from_iter(via)))
            .into_iter()
            .chain(facing.map(Clause::Face))
            .collect()
    }

    /// A rearguard slips away at the appointed time, but for those who guard an objective.
    pub fn should_escape(&self, brigade: &Brigade) -> bool {
        let due = self.field.may_escape(self.army);
        let guards = self.objectives().any(|(_, it)| self.distance(brigade.id, it.at) < CROWDING)
            && !self.is_horse(brigade.id);
        due && !guards
            && !self.is_engaged(brigade.id)
            && self.distance_to_enemy(brigade.id) > self.field.numbers.reach.halt
    }

    fn attack(&self, brigade: &Brigade) -> March {
        let at = brigade.guide.at;
        let standing = self.staff.orders(brigade.id);
        if self.is_engaged(brigade.id) && matches!(standing.task, Task::Attack(_)) {
            return standing.task.into();
        }
        let Some((goal, objective)) =
            least(self.wanted(), |(goal, it)| at.distance(it.at) + self.crowding(*goal))
        else {
            return self.defend(brigade);
        };
        let horse = self.is_horse(brigade.id);
        let nearest = self.distance_to_enemy(brigade.id);
        let is_fair_game = |enemy: &&Brigade| {
            let distance = self.distance(enemy.id, at);
            if !horse {
                let detour =
                    distance + self.distance(enemy.id, objective.at) - at.distance(objective.at);
                return detour < MENACE && enemy.spirit != Spirit::Beaten;
            }
            // Cavalry does not ride at the front of steady infantry on its chosen ground, until
            // time runs short.
            let open =
                self.is_horse(enemy.id) || !self.is_fit(enemy.id) || self.is_engaged(enemy.id);
            let (astray, late) = (
                enemy.guide.at.distance(enemy.home.at) > BERTH / 2.0,
                2 * self.field.turn > self.field.terms.turns,
            );
            distance < nearest + CROWDING
                && (open || astray || late || self.flank_of(enemy, brigade).is_some())
        };
        let cost = |enemy: &&Brigade| {
            let unlike = if self.is_horse(enemy.id) == horse { 0.0 } else { CROWDING };
            self.distance(enemy.id, at) + self.crowding(Goal::Brigade(enemy.id)) + unlike
        };
        match least(self.enemies().filter(is_fair_game), cost) {
            Some(enemy) => {
                let goal = Goal::Brigade(enemy.id);
                let is_pinned = self.claimed.contains(&goal);
                March::attack(goal, is_pinned.then(|| self.flank_of(enemy, brigade)).flatten())
            }
            None if !horse => Task::Attack(goal).into(),
            None if nearest < SORTIE => Task::Retire(None).into(),
            None if nearest < MENACE + BERTH => Task::Hold.into(),
            None => {
                let to = at.step_to(objective.at, nearest - MENACE - BERTH / 2.0);
                Task::Advance(Goal::near(self.field, to)).into()
            }
        }
    }

    /// A waypoint off the nearer open end of an enemy's line.
    fn flank_of(&self, enemy: &Brigade, ours: &Brigade) -> Option<Goal> {
        let field = self.field;
        let wide = field.half_front(enemy.id) + BERTH;
        let open = |at: &Spot| {
            let inside = field.ground.holds(*at) && !field.going(*at).covers_formed();
            inside
                && self
                    .enemies()
                    .all(|other| other.id == enemy.id || self.distance(other.id, *at) > BERTH)
        };
        let ends = [-wide, wide].map(|across| enemy.guide.offset(across, 0.0));
        let near_side =
            |at: &Spot| enemy.guide.across(*at) * enemy.guide.across(ours.guide.at) >= 0.0;
        let far_off = self.distance(enemy.id, ours.guide.at) > SORTIE;
        ends.into_iter()
            .filter(near_side)
            .find(open)
            .filter(|_| far_off)
            .map(|at| Goal::near(field, at))
    }

    fn defend(&self, brigade: &Brigade) -> March {
        let (field, at, horse) = (self.field, brigade.guide.at, self.is_horse(brigade.id));
        if self.is_engaged(brigade.id) {
            return Task::Hold.into();
        }
        let pressed = self.nearest_enemy(at).filter(|enemy| {
            self.distance(enemy.id, at) < SORTIE && enemy.spirit == Spirit::Willing
        });
        let exposed = |enemy: &&Brigade| {
            let near = self.distance(enemy.id, at) < if horse { MENACE } else { SORTIE };
            let outmatched = !self.is_fit(enemy.id) || self.is_engaged(enemy.id);
            near && outmatched
                && (horse || !self.is_horse(enemy.id) && enemy.spirit == Spirit::Willing)
        };
        if let Some(enemy) =
            least(self.enemies().filter(exposed), |enemy| self.distance(enemy.id, at))
        {
            return Task::Attack(Goal::Brigade(enemy.id)).into();
        }
        if let Some((goal, _)) = least(self.wanted(), |(_, it)| at.distance(it.at))
            .filter(|_| !horse && pressed.is_none())
        {
            return Task::Attack(goal).into();
        }
        if let Some(enemy) = pressed {
            let bearing = (field.brigadier(enemy.id) - at).degrees();
            let turned = swing(brigade.guide.facing(), bearing).abs() > ASKEW;
            return March::hold(turned.then_some(bearing));
        }
        self.guard(brigade)
    }

    /// With no enemy to meet, a brigade goes to an objective that has nobody, or else back to where
    /// it was drawn up.
    fn guard(&self, brigade: &Brigade) -> March {
        let (field, at, horse) = (self.field, brigade.guide.at, self.is_horse(brigade.id));
        let facing = Some(brigade.home.facing().round() as u16 % 360);
        let advance = |goal| March { facing, ..Task::Advance(goal).into() };
        let unguarded = |(goal, objective): &(Goal, &Objective)| {
            let guards = |other: &Brigade| {
                other.id != brigade.id
                    && self.is_fit(other.id)
                    && !self.is_horse(other.id)
                    && self.distance(other.id, objective.at) < BERTH
            };
            !self.claimed.contains(goal)
                && !field.commands(self.army).any(guards)
                && at.distance(objective.at) < MENACE
        };
        let on_guard = self
            .objectives()
            .any(|(_, it)| self.distance(brigade.id, it.at) < field.numbers.reach.objective);
        match least(self.objectives().filter(unguarded), |(_, it)| at.distance(it.at))
            .filter(|_| !horse)
        {
            _ if on_guard => Task::Hold.into(),
            Some((goal, _)) => advance(goal),
            None if at.distance(brigade.home.at) > BERTH && self.defends() => {
                advance(Goal::near(field, brigade.home.at))
            }
            None => Task::Hold.into(),
        }
    }

    /// Skirmishers at the start, and whether shaken units are worth the risk of a rally.
    fn routine(&self, brigade: &Brigade) -> Vec<Clause> {
        let (field, standing) = (self.field, self.staff.orders(brigade.id));
        let mut clauses = Vec::new();
        let battalions = || self.troops(brigade.id).filter(|unit| unit.kind.is_battalion());
        if field.turn == 1
            && battalions().next().is_some()
            && field.drill(brigade.id).knows(Skirmishing::Reinforced)
        {
            clauses.push(Clause::Skirmish(Skirmishing::Reinforced, None));
        }
        let in_column = battalions().any(|unit| self.staff.formation(unit) == Formation::Column);
        if in_column && self.is_engaged(brigade.id) {
            clauses.push(Clause::Form(Formation::Line));
        }
        let losing =
            field.score(self.army) < field.score(self.army.enemy()) && !self.is_fit(brigade.id);
        let rally = self.whom_to_rally(brigade.id, if losing { LAST_CHANCE } else { FAIR_CHANCE });
        clauses.extend((rally != standing.rally).then_some(Clause::Rally(rally)));
        clauses
    }
}

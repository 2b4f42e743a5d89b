//! What the thinking bot does without thought: the easy bot's rules of thumb, and some better ones.

use super::super::field::{Objective, least};
use super::super::geometry::{Cm, Spot, swing};
use super::super::orders::{Clause, Goal, Task};
use super::super::staff::Orders;
use super::super::troops::{Flank, Skirmishing};
use super::super::unit::{Brigade, BrigadeId, Spirit, Unit};
use super::easy::{ASKEW, BERTH, FAIR_CHANCE, General, MENACE, March, SORTIE};
use crate::map::Vector;

/// A defender goes this far to guard an objective that has nobody.
const ERRAND: Cm = 60.0;
/// Units this near to an objective would fight for it, and each is worth this long a way round.
const GUARDING: Cm = 20.0;
const WAY_ROUND: Cm = 5.0;
/// With fewer turns than this to spare, infantry makes straight for an objective.
const LAST_CALL: f32 = 3.0;
/// An attack this far from combat will be in it within the bound.
const GOING_IN: Cm = 20.0;
/// An enemy so many degrees from a brigade's front is on its flank.
const ON_THE_FLANK: f32 = 70.0;
/// Between two neighbours in a line, or two columns with room to deploy.
const ABREAST: Cm = 5.5;

impl General<'_> {
    /// What a brigade with no duty should be doing.
    pub fn by_habit(&self, brigade: &Brigade) -> Option<March> {
        let (id, usual) = (brigade.id, self.choose(brigade)?);
        let nearest = self.nearest_enemy(brigade.guide.at);
        let Some(enemy) = nearest.filter(|_| self.is_fit(id) && usual.task != Task::Withdraw)
        else {
            return Some(usual);
        };
        let is_pressed = self.distance(enemy.id, brigade.guide.at) < SORTIE;
        let attack = |goal| March::attack(goal, None);
        let (strike, defends) = (attack(Goal::Brigade(enemy.id)), self.defends());
        let better = match () {
            // An attack brings its idle battalions into the combat.
            _ if self.is_engaged(id) => {
                (usual.task == Task::Hold && !self.is_in_cover(brigade)).then_some(strike)
            }
            _ if self.is_horse(id) => {
                let is_idle = !matches!(usual.task, Task::Attack(_));
                (is_idle && (is_pressed || !defends)).then_some(strike)
            }
            _ if defends => {
                let errand = || self.unguarded(brigade).filter(|_| !is_pressed);
                let stand = || (usual.task == Task::Hold).then(|| self.stand(brigade));
                self.last_call(brigade).or_else(errand).map(attack).or_else(stand)
            }
            _ => self.last_call(brigade).or_else(|| self.weak_point(brigade)).map(attack),
        };
        better.or(Some(usual))
    }

    /// It holds, and turns to an enemy who comes at its flank.
    pub fn stand(&self, brigade: &Brigade) -> March {
        let at = brigade.guide.at;
        let bearing =
            self.nearest_enemy(at).filter(|_| !self.is_engaged(brigade.id)).and_then(|enemy| {
                let bearing = (self.field.brigadier(enemy.id) - at).degrees();
                let (range, off) =
                    (self.distance(enemy.id, at), swing(brigade.guide.facing(), bearing));
                let threatens = range < SORTIE && off.abs() > ASKEW
                    || range < MENACE
                        && off.abs() > ON_THE_FLANK
                        && enemy.spirit == Spirit::Willing;
                threatens.then_some(bearing)
            });
        March::hold(bearing)
    }

    fn is_in_cover(&self, brigade: &Brigade) -> bool {
        self.field.has_cover(&self.field[brigade.regulating])
    }

    /// Whether its holder has no formed infantry near it.
    pub fn is_open(&self, objective: &Objective) -> bool {
        let mut foot = self.field.troops(objective.holder).filter(|it| it.kind.is_infantry());
        !foot.any(|unit| unit.is_solid() && unit.footprint().distance(objective.at) < BERTH)
    }

    /// The nearest of the enemy's objectives, if there is only just time to reach it.
    fn last_call(&self, brigade: &Brigade) -> Option<Goal> {
        let (field, at) = (self.field, brigade.guide.at);
        let (goal, objective) = least(self.wanted(), |(_, it)| at.distance(it.at))?;
        let way = self.distance(brigade.id, objective.at) - field.numbers.reach.objective;
        let left = (field.terms.turns + 1).saturating_sub(field.turn) as f32;
        (0.0..LAST_CALL).contains(&(left - way / field.numbers.rates.line[0])).then_some(goal)
    }

    /// An objective of ours that is open, and that nobody else is making for.
    fn unguarded(&self, brigade: &Brigade) -> Option<Goal> {
        let is_formed = self.troops(brigade.id).any(|unit| !unit.formation.is_open());
        let open = self.objectives().filter(|(goal, it)| {
            is_formed && it.holder == self.army && self.is_open(it) && !self.claimed.contains(goal)
        });
        let way = |(_, it): &(Goal, &Objective)| brigade.guide.at.distance(it.at);
        least(open.filter(|it| way(it) < ERRAND), way).map(|it| it.0)
    }

    /// The objective that the army can most easily take, if that is open, or is not simply the
    /// nearest, or the brigade is already bound for it.
    fn weak_point(&self, brigade: &Brigade) -> Option<Goal> {
        let field = self.field;
        let from = Spot::mean(field.troops(self.army).map(|unit| unit.pose.at))?;
        let guards = |at: Spot| {
            let steady =
                field.troops(self.army.enemy()).filter(|it| it.is_solid() && it.is_steady());
            steady.filter(|unit| unit.footprint().distance(at) < GUARDING).count() as f32
        };
        let (nearest, _) = least(self.wanted(), |(_, it)| from.distance(it.at))?;
        let (goal, objective) =
            least(self.wanted(), |(_, it)| from.distance(it.at) + WAY_ROUND * guards(it.at))?;
        let is_bound = self.staff.orders(brigade.id).task == Task::Attack(goal);
        (goal != nearest || is_bound || self.is_open(objective)).then_some(goal)
    }

    /// The place between two of a brigade's units from which the commander would help both in their
    /// next combat.
    pub fn between_two(&self, brigade: BrigadeId, task: Task) -> Option<Goal> {
        let field = self.field;
        let range = |unit: &Unit| {
            field.nearest_enemy(unit).map_or(Cm::MAX, |it| it.footprint().gap(&unit.footprint()))
        };
        let units = || self.troops(brigade).filter(|it| it.is_solid() && it.is_steady());
        let pairs = units().flat_map(|a| units().map(move |b| [a, b])).filter(|[a, b]| {
            a.id < b.id
                && a.post.second_line == b.post.second_line
                && a.footprint().within(&b.footprint(), ABREAST)
        });
        let [a, b] = least(pairs, |[a, b]| range(a) + range(b))?;
        let to_go = range(a).min(range(b)) - field.numbers.reach.combat;
        let onward = match task {
            Task::Hold | Task::Reserve => 0.0,
            Task::Attack(_) if self.is_engaged(brigade) => 0.0,
            Task::Attack(_) if to_go < GOING_IN => to_go.max(0.0),
            _ => return None,
        };
        let [ours, other] = [a, b].map(Unit::footprint);
        let gap = ours.nearest(other.centre).toward(other.nearest(ours.centre), 0.5);
        Some(Goal::near(field, gap + ours.ahead * (onward - 1.5)))
    }

    /// How a brigade deploys at the start: with many skirmishers, and in one line, which overlaps
    /// the enemy's.
    pub fn deployment(&self, brigade: &Brigade, task: Task) -> Vec<Clause> {
        let (field, id) = (self.field, brigade.id);
        let able = |option| {
            let battalions = self.troops(id).filter(|unit| unit.kind.is_battalion());
            battalions.filter(|unit| field.battalion(unit).deploys(option).is_ok()).count()
        };
        let flankers = self.defends()
            && able(Skirmishing::Flanking) >= 2
            && brigade.parent.is_none()
            && !field.has_raised_flankers(id);
        let is_deep = self.troops(id).any(|unit| unit.post.second_line);
        let clauses = [
            (able(Skirmishing::Reinforced) > 0, Clause::Skirmish(Skirmishing::Reinforced, None)),
            (flankers, Clause::Skirmish(Skirmishing::Flanking, Some(Flank::Left))),
            (is_deep && (task.is_march() || !self.is_in_cover(brigade)), Clause::Lines(1)),
        ];
        clauses.into_iter().filter_map(|(wanted, clause)| wanted.then_some(clause)).collect()
    }

    /// A change in whom to rally. Shaken units are risked only at fair odds.
    pub fn rallying(&self, brigade: BrigadeId, now: &Orders) -> Option<Clause> {
        let whom = self.whom_to_rally(brigade, FAIR_CHANCE);
        (whom != now.rally).then_some(Clause::Rally(whom))
    }
}

//! The panel's marches: whom to attack, where to go, and by what route.

use super::{Choices, Panel, Troops};
use crate::games::grand_manoeuvre::geometry::{Cm, Pose, Spot};
use crate::games::grand_manoeuvre::orders::suggest::{enemies, objectives_to_take, places};
use crate::games::grand_manoeuvre::orders::{Clause, Goal, Task, Who, compass};
use crate::games::grand_manoeuvre::troops::{Flank, Worded};
use crate::games::grand_manoeuvre::unit::BrigadeId;
use crate::map::Vector;
use crate::text::{capitalise, count, people};

/// The single enemy units that are offered as targets, nearest first.
const MOST_UNITS: usize = 12;
/// A flank march keeps this far out from the end of the enemy's line, where he cannot stop it.
const WIDE_BERTH: Cm = 14.0;

/// Short marches: a name, and centimetres to the right and ahead.
const STRIDES: [(&str, Cm, Cm); 7] = [
    ("20 cm ahead", 0.0, 20.0),
    ("10 cm ahead", 0.0, 10.0),
    ("40 cm ahead", 0.0, 40.0),
    ("Half left", -15.0, 15.0),
    ("Half right", 15.0, 15.0),
    ("20 cm left", -20.0, 0.0),
    ("20 cm right", 20.0, 0.0),
];

impl Choices<'_> {
    fn spot(&self, goal: Goal) -> Option<Spot> {
        goal.spot(self.field, self.staff.army)
    }

    fn pose(&self, troops: Troops) -> Pose {
        match troops.who {
            Who::Unit(id) if self.field[id].is_on_table() => self.field[id].pose,
            _ => self.field[troops.brigade].guide,
        }
    }

    fn by_distance(&self, from: Spot, goals: impl Iterator<Item = Goal>) -> Vec<Goal> {
        let mut goals: Vec<_> =
            goals.filter_map(|it| Some((self.spot(it)?.distance(from), it))).collect();
        goals.sort_by(|a, b| a.0.total_cmp(&b.0));
        goals.into_iter().map(|(_, goal)| goal).collect()
    }

    /// Named places, nearest first.
    pub(super) fn places(&self, from: Spot) -> Vec<Goal> {
        self.by_distance(from, places(self.field).into_iter())
    }

    /// The enemy's brigades and objectives, nearest first.
    pub(super) fn foes(&self, brigade: BrigadeId) -> Vec<Goal> {
        let goals = [enemies(self.field, brigade), objectives_to_take(self.field, self.staff.army)];
        self.by_distance(self.field[brigade].guide.at, goals.into_iter().flatten())
    }

    pub(super) fn nearest_units(&self, from: Spot) -> impl Iterator<Item = Goal> {
        let units = self.field.troops(self.staff.army.enemy());
        // A unit that is detached alone goes by its command's name.
        let units = units.filter(|it| !it.is_lost() && self.field[it.brigade].name != it.name);
        self.by_distance(from, units.map(|unit| Goal::Unit(unit.id))).into_iter().take(MOST_UNITS)
    }

    /// "34 cm west; 4 units".
    pub(super) fn describe(&self, from: Spot, goal: Goal) -> String {
        let (field, Some(to)) = (self.field, self.spot(goal)) else { return String::new() };
        let note = match goal {
            Goal::Objective(nth) => {
                let it = &field.objectives[nth];
                format!("; worth {}, held by the {}", it.points, people(&field[it.holder].name))
            }
            Goal::Brigade(id) => {
                let standing = field.members(id).filter(|unit| !unit.is_lost()).count();
                format!("; {}", count(standing, "unit", "units"))
            }
            Goal::Unit(id) => {
                let unit = &field[id];
                format!("; {} {}, {}", unit.kind, unit.formation.phrase(), unit.condition)
            }
            Goal::Point(x, y) => format!(", at {x}/{y}"),
            Goal::Feature(nth) => format!("; {}", field.ground.features[nth].terrain),
            Goal::Beside(..) => String::new(),
        };
        format!("{:.0} cm {}{note}", from.distance(to), compass((to - from).degrees()))
    }

    /// Offers a march straight to `task`'s goal, after the clauses that come `first`.
    fn march(
        &self,
        troops: Troops,
        first: &[Clause],
        label: &str,
        task: Task,
        panel: &mut Panel<'_>,
    ) {
        let hint = task.goal().map(|goal| self.describe(self.pose(troops).at, goal));
        let clauses = [first, &[Clause::Task(task, Vec::new())]].concat();
        self.offer(troops, label, hint.unwrap_or_default(), clauses, panel);
    }

    pub(super) fn attacks(&self, troops: Troops, first: &[Clause], panel: &mut Panel<'_>) {
        let units = self.nearest_units(self.pose(troops).at);
        panel.ask("Attack whom?");
        for goal in self.foes(troops.brigade).into_iter().chain(units) {
            self.march(troops, first, &goal.name(self.field), Task::Attack(goal), panel);
        }
    }

    pub(super) fn advances(&self, troops: Troops, first: &[Clause], panel: &mut Panel<'_>) {
        let (field, pose) = (self.field, self.pose(troops));
        let named = |goal: Goal| (capitalise(&goal.name(field)), goal);
        let [ahead, strides @ ..] = STRIDES.map(|(label, across, forward)| {
            (label.to_owned(), Goal::near(field, pose.offset(across, forward)))
        });
        let (objectives, features): (Vec<_>, Vec<_>) =
            self.places(pose.at).into_iter().partition(|goal| matches!(goal, Goal::Objective(_)));
        let foes = enemies(field, troops.brigade);
        let goals = [ahead].into_iter().chain(objectives.into_iter().map(named)).chain(strides);
        panel.ask("Where to?");
        for (label, goal) in goals.chain(features.into_iter().chain(foes).map(named)) {
            self.march(troops, first, &label, Task::Advance(goal), panel);
        }
    }

    pub(super) fn retreats(&self, troops: Troops, panel: &mut Panel<'_>) {
        let (field, pose) = (self.field, self.pose(troops));
        let retire = |goal| Task::Retire(Some(goal));
        panel.ask("How far?");
        for depth in [10.0, 25.0] {
            let goal = Goal::near(field, pose.offset(0.0, -depth));
            self.march(troops, &[], &format!("Retire {depth} cm"), retire(goal), panel);
        }
        for task in [Task::Retire(None), Task::Withdraw] {
            self.placeless(troops, Clause::Task(task, Vec::new()), panel);
        }
        let is_behind = |to: Spot| (to - pose.at).dot(pose.ahead()) < 0.0;
        for goal in
            self.places(pose.at).into_iter().filter(|&it| self.spot(it).is_some_and(is_behind))
        {
            self.march(
                troops,
                &[],
                &format!("Retire to {}", goal.name(field)),
                retire(goal),
                panel,
            );
        }
    }

    pub(super) fn follows(&self, troops: Troops, panel: &mut Panel<'_>) {
        let friends = self.brigades().filter(|it| it.id != troops.brigade);
        let friends =
            self.by_distance(self.pose(troops).at, friends.map(|it| Goal::Brigade(it.id)));
        panel.ask("Whom?");
        for &goal in &friends {
            let label = format!("Behind {}", goal.name(self.field));
            self.march(troops, &[], &label, Task::Advance(goal), panel);
        }
        for friend in friends.iter().filter_map(|goal| goal.brigade(self.field)) {
            for goal in Flank::ALL.iter().map(|&flank| Goal::Beside(friend, flank)) {
                let label = capitalise(&goal.name(self.field));
                self.march(troops, &[], &label, Task::Advance(goal), panel);
            }
        }
    }

    pub(super) fn routes(
        &self,
        troops: Troops,
        task: fn(Goal) -> Task,
        goals: &[Goal],
        panel: &mut Panel<'_>,
    ) {
        panel.ask("Where is it to end?");
        for &goal in goals {
            let hint = self.describe(self.pose(troops).at, goal);
            panel.group(capitalise(&goal.name(self.field)), hint, |panel| {
                panel.ask("By what way?");
                for (label, hint, via) in self.ways(troops, goal) {
                    self.offer(troops, label, hint, vec![Clause::Task(task(goal), via)], panel);
                }
            });
        }
    }

    /// Each route's label, hint and waypoints: round either flank, then by the least detour.
    fn ways(&self, troops: Troops, goal: Goal) -> Vec<(String, String, Vec<Goal>)> {
        let (from, Some(to)) = (self.pose(troops).at, self.spot(goal)) else { return Vec::new() };
        let length = |via: &[Goal]| {
            let spots: Vec<Spot> = via.iter().filter_map(|&it| self.spot(it)).collect();
            let path = [&[from], &spots[..], &[to]].concat();
            path.array_windows().map(|[a, b]| a.distance(*b)).sum::<Cm>()
        };
        let mut places = self.places(from);
        places.retain(|&place| place != goal);
        places.sort_by(|a, b| length(&[*a]).total_cmp(&length(&[*b])));
        let named = places.into_iter().map(|it| (format!("Via {}", it.name(self.field)), vec![it]));
        let flanks = Flank::ALL.iter().map(|&flank| self.round(troops, goal, to, flank));
        let hinted = |(label, via): (String, Vec<Goal>)| {
            (
                label,
                format!("{:.0} cm in all, against {:.0} straight", length(&via), length(&[])),
                via,
            )
        };
        flanks.chain(named).map(hinted).collect()
    }

    /// The way to come at a goal from one side. A brigade is passed wide, and met from behind the
    /// line of its front, which is what counts as its flank.
    fn round(&self, troops: Troops, goal: Goal, to: Spot, flank: Flank) -> (String, Vec<Goal>) {
        let (field, from) = (self.field, self.pose(troops).at);
        let (pose, half_front) = match goal {
            Goal::Brigade(id) => (field[id].guide, field.half_front(id)),
            _ => (Pose::new(to, (from - to).degrees()), 0.0),
        };
        let across = flank.sign() * (half_front + field.half_front(troops.brigade) + WIDE_BERTH);
        let via = [WIDE_BERTH, -4.0].map(|forward| Goal::near(field, pose.offset(across, forward)));
        let side = compass((pose.offset(across, 0.0) - pose.at).degrees());
        (format!("Round the {side} flank"), via.into())
    }
}

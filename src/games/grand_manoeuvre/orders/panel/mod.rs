//! The order panel's choices: a brigade, then what it is to do, then where or at whom.

mod marches;

use std::fmt::Display;

use super::suggest::{PLACELESS, enemies, objectives_to_take};
use super::{Clause, Goal, Order, Plan, RallyWhom, Task, Who, compass};
use crate::games::grand_manoeuvre::battle::Outlook;
use crate::games::grand_manoeuvre::field::Field;
use crate::games::grand_manoeuvre::staff::{Despatch, Staff};
use crate::games::grand_manoeuvre::troops::{Flank, Formation, Range, Skirmishing};
use crate::games::grand_manoeuvre::unit::{Brigade, BrigadeId, Unit};
use crate::games::grand_manoeuvre::wording;
use crate::text::capitalise;

type Panel<'a> = crate::engine::Panel<'a, Order>;

const FORMATIONS: [Formation; 5] = [
    Formation::Line,
    Formation::Column,
    Formation::Square,
    Formation::MarchColumn,
    Formation::Open,
];

/// The likeliest first.
const SCREENS: [(Skirmishing, Option<Flank>); 14] = [
    (Skirmishing::Reinforced, None),
    (Skirmishing::Light, None),
    (Skirmishing::Companies, None),
    (Skirmishing::None, None),
    (Skirmishing::Approach, None),
    (Skirmishing::Supports, None),
    (Skirmishing::Supports, Some(Flank::Left)),
    (Skirmishing::Supports, Some(Flank::Right)),
    (Skirmishing::Flanking, Some(Flank::Left)),
    (Skirmishing::Flanking, Some(Flank::Right)),
    (Skirmishing::ThirdRanks, None),
    (Skirmishing::Open, None),
    (Skirmishing::Bands, None),
    (Skirmishing::Swarm, None),
];

/// The choices for one army, as it will stand once every order on the road or in the draft is
/// obeyed.
struct Choices<'a> {
    field: &'a Field,
    then: Field,
    staff: Staff,
}

/// A brigade, or one unit of it.
#[derive(Clone, Copy)]
struct Troops {
    who: Who,
    brigade: BrigadeId,
}

pub fn panel(view: &Outlook, plan: &Plan, panel: &mut Panel<'_>) {
    let (field, Some(mut staff)) = (&view.field, view.staff.clone()) else { return };
    let mut then = field.clone();
    plan.send(field, &mut staff);
    for despatch in std::mem::take(&mut staff.despatches) {
        staff.obey(&mut then, &despatch);
    }
    Choices { field, then, staff }.who(panel);
}

impl Choices<'_> {
    fn brigades(&self) -> impl Iterator<Item = &Brigade> {
        self.field.commands(self.staff.army).filter(|it| self.then.is_in_play(it.id))
    }

    /// Whether obeying the clauses would change anything.
    fn changes(&self, troops: Troops, clauses: &[Clause]) -> bool {
        let units = if let Who::Unit(id) = troops.who { vec![id] } else { Vec::new() };
        let despatch = Despatch::new(self.field, troops.brigade, units, clauses.to_vec());
        let (mut field, mut staff) = (self.then.clone(), self.staff.clone());
        staff.obey(&mut field, &despatch);
        let post = |unit: &Unit| (unit.brigade, unit.post.second_line);
        staff.orders(troops.brigade) != self.staff.orders(troops.brigade)
            || staff.drill != self.staff.drill
            || !field.units.iter().map(post).eq(self.then.units.iter().map(post))
    }

    fn offer(
        &self,
        troops: Troops,
        label: impl Display,
        hint: impl Display,
        clauses: Vec<Clause>,
        panel: &mut Panel<'_>,
    ) {
        if panel.wants_orders() && self.changes(troops, &clauses) {
            panel.order(label, hint, Order::new(self.field, vec![troops.who], clauses));
        }
    }

    /// Offers a clause that names no place, under its own spelling.
    fn placeless(&self, troops: Troops, clause: Clause, panel: &mut Panel<'_>) {
        let spelt = clause.spelling(self.field);
        let hint = PLACELESS.iter().find(|(known, _)| *known == spelt).map_or("", |(_, hint)| hint);
        let label = capitalise(spelt.strip_prefix("skirmish ").unwrap_or(&spelt));
        self.offer(troops, label, hint, vec![clause], panel);
    }

    fn who(&self, panel: &mut Panel<'_>) {
        let army = &self.field[self.staff.army];
        panel.ask("Who is to have an order?");
        for brigade in self.brigades() {
            let hint = capitalise(&wording::standing_orders(&self.then, &self.staff, brigade.id));
            panel.group(&brigade.name, hint, |panel| self.brigade(brigade.id, panel));
        }
        let hint =
            format!("Your commander, who is to {}", wording::riding(self.field, self.staff.ride));
        panel.group(&army.commander.name, hint, |panel| self.commander(panel));
        panel.group("Every brigade", "One order for all", |panel| self.everyone(panel));
    }

    fn commander(&self, panel: &mut Panel<'_>) {
        let (field, army) = (self.field, self.staff.army);
        let ride = |label: &str, hint: &str, goal, panel: &mut Panel<'_>| {
            if self.staff.ride != goal {
                let order = Order::new(field, vec![Who::Commander(army)], vec![Clause::Ride(goal)]);
                panel.order(label, hint, order);
            }
        };
        panel.ask("Where is he to be?");
        for brigade in self.brigades() {
            let hint =
                format!("{:.0} cm off. Near him, orders work at once", field.ride_to(brigade.id));
            ride(&format!("With {}", brigade.name), &hint, Some(Goal::Brigade(brigade.id)), panel);
        }
        ride("Stay", "Where he is", None, panel);
        panel.group("Ride to", "A place on the map", |panel| {
            panel.ask("Where to?");
            let from = field[army].commander.at;
            for goal in self.places(from) {
                ride(&goal.name(field), &self.describe(from, goal), Some(goal), panel);
            }
        });
    }

    fn everyone(&self, panel: &mut Panel<'_>) {
        let field = self.field;
        let objectives = objectives_to_take(field, self.staff.army).into_iter().map(|goal| {
            (
                format!("Attack {}", goal.name(field)),
                "Fight whoever is in the way",
                Task::Attack(goal),
            )
        });
        let others = [
            ("Hold", "Stand and fight", Task::Hold),
            ("Retire", "Fall back at half rate, facing the enemy", Task::Retire(None)),
            ("Withdraw", "Turn about and march for your own edge", Task::Withdraw),
        ];
        panel.ask("What is the order?");
        for (label, hint, task) in objectives.chain(others.map(|(a, b, c)| (a.to_owned(), b, c))) {
            let clauses = vec![Clause::Task(task, Vec::new())];
            let others = self.brigades().filter(|it| self.staff.orders(it.id).task != task);
            let who = others.map(|it| Who::Brigade(it.id));
            let who: Vec<Who> =
                who.filter(|&it| super::check::suits(field, it, &clauses)).collect();
            if !who.is_empty() {
                panel.order(label, hint, Order::new(field, who, clauses));
            }
        }
    }

    fn brigade(&self, brigade: BrigadeId, panel: &mut Panel<'_>) {
        let troops = Troops { who: Who::Brigade(brigade), brigade };
        let task = |task| Clause::Task(task, Vec::new());
        panel.ask("What is the order?");
        panel.group("Attack", "Go there, and fight whoever is met", |panel| {
            self.attacks(troops, &[], panel);
        });
        panel.group("Advance", "Go there, but halt 12 cm from the enemy", |panel| {
            self.advances(troops, &[], panel);
        });
        self.placeless(troops, task(Task::Hold), panel);
        panel
            .group("Formation", "Line, column, square or depth", |panel| self.forms(troops, panel));
        panel.group("Skirmishers", "How many go out, and how far", |panel| {
            self.screens(troops, panel)
        });
        panel.group("Attack by a route", "Round a flank, or by a named place", |panel| {
            self.routes(troops, Task::Attack, &self.foes(brigade), panel);
        });
        panel.group("Advance by a route", "By way of a named place", |panel| {
            self.routes(troops, Task::Advance, &self.places(self.field[brigade].guide.at), panel);
        });
        panel
            .group("Follow", "Keep behind or beside a friend", |panel| self.follows(troops, panel));
        panel.group("Guns", "What they are to fire at", |panel| self.guns(troops, panel));
        panel.group("Fall back", "Retire or withdraw", |panel| self.retreats(troops, panel));
        panel.group("Face", "Wheel now, or at the end of a march", |panel| {
            panel.ask("Which way?");
            for degrees in (0..360).step_by(45) {
                let label = capitalise(compass(degrees.into()));
                self.offer(troops, label, "", vec![Clause::Face(degrees)], panel);
            }
        });
        panel.group("Rally", "Which units to risk it with", |panel| {
            panel.ask("Which units?");
            for whom in [RallyWhom::All, RallyWhom::Broken, RallyWhom::Never] {
                self.placeless(troops, Clause::Rally(whom), panel);
            }
        });
        self.placeless(troops, task(Task::Reserve), panel);
        if self.field[brigade].parent.is_some() {
            self.placeless(troops, Clause::Rejoin, panel);
        }
        let units = self.field.arrayed(brigade);
        for &id in units.iter().filter(|&&id| units.len() > 1 && self.then[id].brigade == brigade) {
            let (unit, troops) = (&self.field[id], Troops { who: Who::Unit(id), brigade });
            let hint =
                format!("One unit: {} {}, {}", unit.kind, unit.formation.phrase(), unit.condition);
            panel.group(&unit.name, hint, |panel| self.unit(troops, panel));
        }
    }

    fn unit(&self, troops: Troops, panel: &mut Panel<'_>) {
        const DETACH: &[Clause] = &[Clause::Detach];
        panel.ask("What is the order?");
        for formation in FORMATIONS {
            self.placeless(troops, Clause::Form(formation), panel);
        }
        for option in [Skirmishing::Bands, Skirmishing::Swarm] {
            self.placeless(troops, Clause::Skirmish(option, None), panel);
        }
        let hint = "As a command of its own";
        panel.group("Detach and attack", hint, |panel| self.attacks(troops, DETACH, panel));
        panel.group("Detach and advance", hint, |panel| self.advances(troops, DETACH, panel));
        self.placeless(troops, Clause::Detach, panel);
    }

    fn forms(&self, troops: Troops, panel: &mut Panel<'_>) {
        let orders = self.staff.orders(troops.brigade);
        panel.ask("Which formation?");
        for formation in FORMATIONS {
            self.placeless(troops, Clause::Form(formation), panel);
        }
        for lines in [1, 2] {
            self.placeless(troops, Clause::Lines(lines), panel);
        }
        // A formation is for the end of a march only if the same order gives both.
        for formation in FORMATIONS.into_iter().take(3).filter(|_| orders.task.is_march()) {
            let march = [Clause::Task(orders.task, orders.via.clone()), Clause::Form(formation)];
            let clauses = march.into_iter().chain(orders.facing.map(Clause::Face)).collect();
            let label = format!("{} on arrival", capitalise(&formation.to_string()));
            self.offer(troops, label, "Keep the present formation for the march", clauses, panel);
        }
    }

    fn screens(&self, troops: Troops, panel: &mut Panel<'_>) {
        panel.ask("How are they to skirmish?");
        for range in [Range::Long, Range::Short] {
            self.placeless(troops, Clause::StandOff(range), panel);
        }
        for (option, flank) in SCREENS {
            self.placeless(troops, Clause::Skirmish(option, flank), panel);
        }
        for out in [true, false] {
            self.placeless(troops, Clause::Rifles(out), panel);
        }
    }

    fn guns(&self, troops: Troops, panel: &mut Panel<'_>) {
        let from = self.field[troops.brigade].guide.at;
        panel.ask("At whom?");
        self.placeless(troops, Clause::Guns(None), panel);
        for goal in enemies(self.field, troops.brigade).into_iter().chain(self.nearest_units(from))
        {
            let (label, hint) = (goal.name(self.field), self.describe(from, goal));
            self.offer(troops, label, hint, vec![Clause::Guns(Some(goal))], panel);
        }
    }
}

//! The order panel's choices: a whole move by its letter, or an activation step by step.

use super::{Clause, Order, Plan, label};
use crate::games::black_flag::board::{Board, Duty, Pilot, PilotId};
use crate::games::black_flag::plot::{Flight, Plot, Step};
use crate::games::black_flag::ship::Fitted;
use crate::games::black_flag::{Cockpit, bot, placing, wording};
use crate::text::{capitalise, list};

type Panel<'a> = crate::engine::Panel<'a, Order>;

/// Centimetres from the west edge.
const STARTS: [u8; 8] = [45, 35, 55, 25, 65, 15, 75, 85];

/// The choices for one ship, on the board as her activation will find it.
struct Choices<'a> {
    board: &'a Board,
    pilot: &'a Pilot,
    plan: &'a Plan,
    /// Her number, if her player has two ships.
    named: Option<PilotId>,
}

pub fn panel(view: &Cockpit, plan: &Plan, panel: &mut Panel<'_>) {
    let Some(seat) = view.seat else { return };
    let own = || view.board.pilots.iter().filter(|pilot| pilot.seat == seat);
    let fill = |plan: &Plan, panel: &mut Panel<'_>| {
        let Some((board, index)) = plan.stage(&view.board, seat) else { return };
        let pilot = &board.pilots[index];
        let named = (own().count() > 1).then_some(pilot.id);
        Choices { board: &board, pilot, plan, named }.top(panel);
    };
    fill(plan, panel);
    for other in own().filter(|pilot| view.board.is_waiting_for(pilot)).skip(1) {
        panel.group(format!("Fly {} first", other.id), "Your other ship", |panel| {
            if plan.ship.is_none() {
                fill(&Plan { ship: Some(other.id), ..Plan::default() }, panel);
            }
        });
    }
}

impl Choices<'_> {
    fn order(&self, clause: Clause) -> Order {
        Order { ship: self.named, clauses: vec![clause] }
    }

    fn gist(&self, plot: &Plot<'_>) -> String {
        capitalise(&wording::gist(self.board, self.pilot, plot))
    }

    fn top(&self, panel: &mut Panel<'_>) {
        let flies = self.board.is_waiting_for(self.pilot);
        panel.ask(match self.plan.flight {
            _ if !flies => "Any standing orders?",
            None => "What is your move?",
            Some(_) => "And then?",
        });
        if flies {
            self.activation(panel);
        }
        panel.group("Autopilot", "Give it a duty, now and whenever you carry on", |panel| {
            self.duties(panel);
        });
        if !self.plan.stop && !self.pilot.votes_to_stop {
            panel.order(
                "Stop here",
                "Vote to end the mission, which is won",
                self.order(Clause::Stop),
            );
        }
        if placing::is_open(self.board) {
            let hint = "Along the south edge, before anybody flies";
            panel.group("Place the freighters", hint, |panel| self.convoy(panel));
        }
        panel.group("Standing orders", "Your token, start and part to lose", |panel| {
            self.standing_orders(panel);
        });
    }

    fn activation(&self, panel: &mut Panel<'_>) {
        let flight = self.plan.flight.clone().unwrap_or_default();
        if self.plan.flight.is_none() && panel.wants_orders() {
            for it in bot::lettered(self.board, self.pilot) {
                let order = Order { ship: self.named, ..Order::from(&it.plot.flight) };
                let gist = capitalise(&wording::lettered_gist(self.board, self.pilot, &it));
                panel.order(format!("{} · {}", it.letter, label(&it)), gist, order);
            }
        }
        let Ok(plot) = Plot::of(self.board, self.pilot, &flight) else { return };
        if flight.steps.is_empty() {
            let hint = format!("Comes first: {}", self.pilot.ship.build.forced);
            panel.group("Forced move", hint, |panel| self.forced(&flight, panel));
        }
        panel.group("Fire", "From where the move so far ends", |panel| self.fire(&plot, panel));
        for part in &plot.ship.parts {
            let name = &part.card.name;
            let label = format!("Use {name}");
            panel.group(label, part.card.purpose(), |panel| self.moves(&plot, part, panel));
            let hint = format!("For {} power", part.card.repair);
            if part.disabled {
                let order = self.order(Clause::Step(Step::Repair(name.clone())));
                panel.order(format!("Repair {name}"), hint, order);
            }
        }
        panel.group("Vent first", "Clear a part's cubes, so that it is ready", |panel| {
            panel.ask("Which part?");
            let is_hot = |part: &&Fitted| part.cubes.count() > 0;
            for part in self.hot_after_venting(&flight).iter().filter(is_hot) {
                let order = self.order(Clause::Vent(part.card.name.clone()));
                if !flight.vent_first.contains(&part.card.name) {
                    panel.order(&part.card.name, format!("It would keep {}", part.cubes), order);
                }
            }
        });
        if plot.attacks().any(|(_, rerolls)| rerolls > 0) {
            let hint = "Keep the targeter from spending spare power";
            panel.order("No rerolls", hint, self.order(Clause::NoRerolls));
        }
    }

    fn hot_after_venting(&self, flight: &Flight) -> Vec<Fitted> {
        let mut ship = self.pilot.ship.clone();
        ship.begin_activation(&flight.vent_first);
        ship.parts
    }

    fn forced(&self, flight: &Flight, panel: &mut Panel<'_>) {
        panel.ask("Which way?");
        for forced in self.pilot.ship.build.forced.helms(true) {
            let is_drafted = self.plan.flight.is_some() && forced == flight.forced;
            let flown = Flight { forced: forced.clone(), ..flight.clone() };
            if let (false, Ok(plot)) = (is_drafted, Plot::of(self.board, self.pilot, &flown)) {
                let label = capitalise(&forced.words(false));
                panel.order(label, self.gist(&plot), self.order(Clause::Forced(forced)));
            }
        }
    }

    /// Offers the step if it can be paid for, and any shot in it bears.
    fn step(&self, plot: &Plot<'_>, label: &str, step: Step, panel: &mut Panel<'_>) {
        let mut after = plot.clone();
        if panel.wants_orders() && after.take(step.clone()).is_ok() {
            let is_wasted =
                !matches!(step, Step::Move { .. }) && after.aims().count() == plot.aims().count();
            if !is_wasted {
                let hint = format!("{}; {} power left", self.gist(&after), after.ship.power());
                panel.order(capitalise(label), hint, self.order(Clause::Step(step)));
            }
        }
    }

    fn fire(&self, plot: &Plot<'_>, panel: &mut Panel<'_>) {
        let weapons = || plot.ship.parts.iter().filter(|part| part.card.weapon.is_some());
        let ready = plot.openings(None);
        let is_missile = |part: &Fitted| part.card.weapon.is_some_and(|weapon| weapon.missiles);
        let mut missiles = weapons().filter(|part| is_missile(part));
        panel.ask("Which weapon, at whom?");
        if missiles.any(|part| ready.iter().any(|(name, _)| *name == part.card.name)) {
            let label = format!("All: {}", list(ready.iter().map(|(name, _)| name), "and"));
            self.step(plot, &label, Step::Fire { missiles: true, target: None }, panel);
        }
        self.step(plot, "Every gun", Step::Fire { missiles: false, target: None }, panel);
        for pirate in self.board.present() {
            for part in weapons() {
                let (part, target) = (part.card.name.clone(), Some(pirate.id));
                let label = format!("{part} at {}", pirate.id);
                self.step(plot, &label, Step::Shoot { part, target }, panel);
            }
        }
    }

    fn moves(&self, plot: &Plot<'_>, part: &Fitted, panel: &mut Panel<'_>) {
        panel.ask("How?");
        for way in &part.card.uses {
            for helm in way.moves.helms(plot.may_double()) {
                let step = Step::Move { part: part.card.name.clone(), mode: way.mode, helm };
                let spelt = step.to_string();
                let label = spelt.strip_prefix(&*part.card.name).unwrap_or(&spelt).trim_start();
                self.step(plot, label, step, panel);
            }
        }
    }

    fn duties(&self, panel: &mut Panel<'_>) {
        let mut offer = |hint: &str, duty, until_contact| {
            let is_its_duty = (self.pilot.duty, self.pilot.cruising) == (duty, until_contact);
            if !is_its_duty || self.plan.flight.is_some() {
                let clause = Clause::Duty { duty, until_contact };
                panel.order(capitalise(&clause.to_string()), hint, self.order(clause));
            }
        };
        if !bot::in_contact(self.board, self.pilot) {
            offer("It flies on until you could shoot or be shot", Duty::Escort(None), true);
        }
        offer("It stays beside the most freighters", Duty::Escort(None), false);
        for pirate in self.board.present() {
            offer(
                &format!("It goes for that pirate, of Hull {}", pirate.hull),
                Duty::Chase(pirate.id),
                false,
            );
        }
        for freighter in self.board.convoy() {
            offer("It stays beside that freighter", Duty::Escort(Some(freighter.id)), false);
        }
        panel.ask("What is its duty?");
    }

    fn convoy(&self, panel: &mut Panel<'_>) {
        panel.ask("All of them, or which one?");
        for layout in placing::other_layouts(self.board) {
            let hint = format!("At {} cm from the west edge", list(&layout.places, "and"));
            panel.order(layout.name, hint, self.order(Clause::PlaceAll(layout.places)));
        }
        for freighter in &self.board.freighters {
            let now = freighter.at.x();
            panel.group(freighter.id, format!("Now {now} cm from the west edge"), |panel| {
                panel.ask("How far from the west edge?");
                for x in placing::CLEAR_OF_THE_SIDES.step_by(4).filter(|&x| f64::from(x) != now) {
                    panel.order(format!("{x} cm"), "", self.order(Clause::Place(freighter.id, x)));
                }
            });
        }
    }

    fn standing_orders(&self, panel: &mut Panel<'_>) {
        panel.ask("Which?");
        panel.group("Sacrifice", "The part to lose, when the choice is yours", |panel| {
            panel.ask("Which part?");
            for card in self.pilot.ship.parts.iter().map(|part| &part.card) {
                if self.pilot.sacrifice.as_ref() != Some(&card.name) {
                    let order = self.order(Clause::Sacrifice(card.name.clone()));
                    panel.order(&card.name, card.purpose(), order);
                }
            }
        });
        panel.group("Token", "Who is to have your Escort token", |panel| {
            panel.ask("Which pilot?");
            let heir = self.plan.token.or(self.pilot.heir);
            for other in self.board.flying().filter(|other| Some(other.id) != heir) {
                panel.order(other.id, "", self.order(Clause::Token(other.id)));
            }
        });
        panel.group("Start", "Where to set up, before you first fly", |panel| {
            panel.ask("How far from the west edge?");
            for x in STARTS.into_iter().filter(|&x| f64::from(x) != self.pilot.at().x()) {
                panel.order(format!("{x} cm"), "", self.order(Clause::Start(x)));
            }
        });
    }
}

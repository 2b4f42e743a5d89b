//! Turns played by the book, a command at a time.

use super::{Run, Turn};
use crate::engine::SeatId;
use crate::games::flying_colors::event::{Event, Halt};
use crate::games::flying_colors::orders::Plan;
use crate::games::flying_colors::ship::FleetId;
use crate::games::flying_colors::turn::round::{Due, Go, Round};

impl Turn<'_> {
    /// Rolls the first initiative, and stops for the first orders.
    pub fn open_rounds(&mut self) {
        self.board.round = Some(Round::new(self.initiative()));
        self.go_on(Vec::new());
    }

    /// Takes in orders at any time: signals stand from now, and ship orders are held for their
    /// ships' moves.
    pub fn hold(&mut self, fleet: FleetId, plan: &Plan) {
        self.books[fleet.index()].enter(self.board, plan);
        self.plans[fleet.index()].hold(plan);
    }

    /// Plays the go of the fleet that is due, and on to the next question.
    pub fn take_go(&mut self, fleet: FleetId, plan: &Plan) {
        self.hold(fleet, plan);
        let Some(mut round) = self.board.round.clone() else { return };
        let due = round.taken(self.board, &self.books[fleet.index()], plan);
        let senders = self.board.seats_over(fleet, &round.due.ships);
        self.board.goes += 1;
        self.board.shots.clear();
        self.sail(&due);
        if round.resume(self.board, &self.books[fleet.index()], due.go) {
            self.board.round = Some(round);
        } else {
            self.go_on(if plan.one_ship { Vec::new() } else { senders });
        }
    }

    fn sail(&mut self, due: &Due) {
        if due.go != Go::Straggler {
            self.review(due.fleet);
        }
        self.tell(Event::Activated {
            who: (due.go != Go::Straggler).then(|| due.name(self.board)),
        });
        for &id in &due.ships {
            let ship = &mut self.board[id];
            ship.wake = ship.is_on_map().then_some(ship.berth).into_iter().collect();
            self.activate(id);
            self.board[id].moved = true;
        }
    }

    fn is_running_on(&self) -> bool {
        self.plans.iter().all(|plan| plan.until_contact)
            && self.board.gap() > self.board.tables.plotted.contact
    }

    /// Plays whatever needs no question. The `senders` have just sent, and are not asked again in a
    /// row.
    fn go_on(&mut self, mut senders: Vec<SeatId>) {
        let (run, mut since, mut ran) = (Run::from(self.board), 0, false);
        while let Some(mut round) = self.board.round.take() {
            if !round.advance(self.board, self.books) {
                let wind = self.board.wind;
                self.close_turn();
                self.plans.iter_mut().for_each(|plan| {
                    *plan = Plan { until_contact: plan.until_contact, ..Plan::default() }
                });
                if self.board.ending.is_some() {
                    return;
                }
                if let Some(halt) = self.halt(since, wind, run).filter(|_| self.is_running_on()) {
                    self.stop_running(halt);
                    ran = false;
                }
                (since, senders) = (self.events.len(), Vec::new());
                self.board.round = Some(Round::new(self.initiative()));
                continue;
            }
            let due = round.due.clone();
            self.board.round = Some(round);
            // Columns move last, when each fleet has had a go.
            if due.go == Go::Straggler {
                self.settle_entries();
            }
            let is_running_on = self.is_running_on();
            if !is_running_on && self.asks(&due, &senders) {
                if ran {
                    self.stop_running(Halt::Contact);
                }
                return;
            }
            if is_running_on && !ran {
                self.board.shots.clear();
                ran = true;
            }
            senders.retain(|&seat| {
                self.board.officer(seat).is_some_and(|officer| officer.fleet == due.fleet)
            });
            self.sail(&due);
        }
    }

    /// Short of contact the order stands, and play runs on again once each side has had a go.
    fn stop_running(&mut self, halt: Halt) {
        self.end_run_on_contact();
        self.plans.iter_mut().for_each(|plan| plan.until_contact = false);
        self.tell(Event::Halted(halt));
    }

    fn asks(&self, due: &Due, senders: &[SeatId]) -> bool {
        match due.go {
            Go::Straggler => due
                .ships
                .iter()
                .any(|&ship| self.books[due.fleet.index()][ship].ask && self.plot(ship).is_none()),
            _ => self
                .board
                .seats_over(due.fleet, &due.ships)
                .iter()
                .any(|seat| !senders.contains(seat)),
        }
    }
}

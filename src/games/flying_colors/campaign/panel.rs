//! The order panel's choices in a campaign: a battle's, or those of a refit.

use std::cmp::Reverse;
use std::fmt::Display;

use super::orders::{Order, Port};
use super::refit::{HULL_A_POINT, RIGGING_A_POINT, Refit};
use super::squadron::Hull;
use super::{Plan, View};
use crate::games::flying_colors::orders as at_sea;
use crate::text::count;

type Panel<'a> = crate::engine::Panel<'a, Order>;

const MOST_ROLLS: u32 = 12;
/// So many amounts are offered to bank, at most.
const AMOUNTS: u32 = 25;

pub fn panel(view: &View, plan: &Plan, panel: &mut crate::engine::Panel<'_, super::Order>) {
    if !view.is_in_port() {
        panel.borrow(super::Order::AtSea, |it| at_sea::panel(&view.lookout, &plan.at_sea, it));
    } else if let Ok(port) = Port::of(view) {
        panel.borrow(super::Order::InPort, |it| Dockyard { port, refit: &plan.in_port }.top(it));
    }
}

/// One side in port, and its refit so far.
struct Dockyard<'a> {
    port: Port<'a>,
    refit: &'a Refit,
}

impl Dockyard<'_> {
    /// Offers an order that spends points, if the plan would not spend them so anyway.
    fn spend(&self, label: impl Display, hint: &str, order: Order, panel: &mut Panel<'_>) {
        let differs = |refit: Refit| self.port.works(&refit) != self.port.works(self.refit);
        if panel.wants_orders() && self.port.check(self.refit, &order).is_ok_and(differs) {
            panel.order(label, hint, order);
        }
    }

    fn top(&self, panel: &mut Panel<'_>) {
        panel.ask("What would you change in the plan?");
        panel.group("Repair", "Mend a ship, or give her up", |panel| self.ships(panel));
        panel.group("Bank", "Keep points for the final tally", |panel| self.bank(panel));
        panel.group("Roll", "A point for each roll for reinforcements", |panel| {
            panel.ask("How many rolls?");
            for rolls in 0..=MOST_ROLLS {
                self.spend(count(rolls, "roll", "rolls"), "", Order::Roll(rolls), panel);
            }
        });
        panel.group("Want", "The ship to take first, if a roll allows", |panel| {
            panel.ask("Which ship?");
            for ship in self.port.obtainable().filter(|ship| !self.refit.wanted.contains(ship)) {
                panel.order(ship.clone(), "", Order::Want(ship));
            }
        });
        panel.group("Flags", "Each admiral's ship in the next battle", |panel| self.flags(panel));
        match self.refit.leaves_gaps {
            true => panel.order("Close up", "Leave no gaps in the line", Order::CloseUp(true)),
            false => panel.order("Leave gaps", "Where ships are missing", Order::CloseUp(false)),
        }
    }

    fn bank(&self, panel: &mut Panel<'_>) {
        let free = self.port.points().saturating_sub(self.refit.committed() - self.refit.bank);
        panel.ask("At least how many points?");
        for points in (0..=free).rev().step_by(free.div_ceil(AMOUNTS).max(1) as usize) {
            self.spend(count(points, "point", "points"), "", Order::Bank(points), panel);
        }
    }

    /// The worst hurt first.
    fn ships(&self, panel: &mut Panel<'_>) {
        let mut ships: Vec<_> = self.port.squadron().ships.iter().enumerate().collect();
        ships.sort_by_key(|(_, ship)| Reverse((ship.hull_hits, ship.rigging_hits)));
        panel.ask("Which ship?");
        for (at, ship) in ships {
            panel.group(&ship.name, hits(ship), |panel| self.repairs(at, ship, panel));
        }
    }

    fn repairs(&self, ship: usize, her: &Hull, panel: &mut Panel<'_>) {
        let mend = |hull, rigging| Order::Repair { ship, name: her.name.clone(), hull, rigging };
        let (hull, rigging) = (her.hull_hits, her.rigging_hits);
        panel.ask("What is to be done to her?");
        self.spend("Repair all", &hits(her), mend(Some(hull), Some(rigging)), panel);
        self.spend("Nothing", "Spend nothing on her", mend(Some(0), Some(0)), panel);
        for hits in by_points(hull, HULL_A_POINT) {
            self.spend(format!("Hull {hits}"), "", mend(Some(hits), None), panel);
        }
        for hits in by_points(rigging, RIGGING_A_POINT) {
            self.spend(format!("Rigging {hits}"), "", mend(None, Some(hits)), panel);
        }
        self.spend(
            "Scuttle",
            "Give her up",
            Order::Scuttle { ship, name: her.name.clone() },
            panel,
        );
    }

    fn flags(&self, panel: &mut Panel<'_>) {
        panel.ask("Whose flag?");
        for admiral in self.port.admirals() {
            panel.group(&admiral, "", |panel| {
                panel.ask("Aboard which ship?");
                let chosen = self.refit.flags.get(&admiral);
                for ship in self.port.squadron().ships.iter().filter(|it| Some(&it.name) != chosen)
                {
                    let order = Order::Flag { admiral: admiral.clone(), ship: ship.name.clone() };
                    panel.order(&ship.name, hits(ship), order);
                }
            });
        }
    }
}

fn hits(ship: &Hull) -> String {
    format!("{} hull and {} rigging hits", ship.hull_hits, ship.rigging_hits)
}

/// What one point mends, then two, and so on up to all of `hits`.
fn by_points(hits: u8, a_point: u32) -> impl Iterator<Item = u8> {
    (1..=hits).filter(move |&some| some == hits || u32::from(some).is_multiple_of(a_point))
}

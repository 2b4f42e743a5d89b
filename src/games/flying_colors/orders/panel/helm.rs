//! The panel's ship orders, which last one turn. A later one replaces an earlier, so each choice
//! repeats what the ship has been told so far.

use super::{Choices, Panel, tell};
use crate::engine::Then;
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::helm::{Helm, Move, Step};
use crate::games::flying_colors::hex::{Direction, Hand, Hexes};
use crate::games::flying_colors::orders::suggest::by_distance;
use crate::games::flying_colors::orders::{Act, Item, Order, Plan, Who, check};
use crate::games::flying_colors::ship::Ship;
use crate::games::flying_colors::tables::{Aim, Tables};
use crate::text::capitalise;

/// The enemies that are offered to fire at, nearest first.
const MOST_TARGETS: usize = 10;
/// A ship further off than this is seldom alongside after one move.
const GRAPPLING_REACH: Hexes = 5;

/// "Range 4, 12 hull left, flagship".
pub(super) fn state(board: &Board, from: &Ship, enemy: &Ship) -> String {
    let notes = [
        (board.admirals_aboard(enemy.id).next().is_some(), ", flagship"),
        (enemy.dismasted, ", dismasted"),
        (!enemy.is_fighting(), ", out of the fight"),
    ];
    let notes: String = notes.into_iter().filter(|(holds, _)| *holds).map(|(_, it)| it).collect();
    let (range, hull) = (from.berth.distance(enemy.berth), enemy.hull_left().max(0));
    format!("Range {range}, {hull} hull left{notes}")
}

fn is_step(act: &Act) -> bool {
    matches!(act, Act::Ahead(_) | Act::Wear(_) | Act::Back(_) | Act::Tack | Act::Row)
}

impl Choices<'_> {
    fn acts(&self, ship: &Ship) -> &[Act] {
        self.plan.plots.get(&ship.id).map_or(&[], |plot| &plot.acts)
    }

    /// Her order so far, less the parts that `act` replaces, and then `act`.
    fn adding(&self, ship: &Ship, act: Act, replaces: impl Fn(&Act) -> bool) -> Order {
        let kept = self.acts(ship).iter().filter(|old| !replaces(old)).cloned();
        Order { who: Who::ship(ship), items: kept.chain([act]).map(Item::Act).collect() }
    }

    fn once(&self, ship: &Ship, label: &str, hint: &str, act: Act, panel: &mut Panel<'_>) {
        if !self.acts(ship).contains(&act) {
            panel.order(label, hint, self.adding(ship, act, |_| false));
        }
    }

    pub(super) fn ship_orders(&self, ship: &Ship, panel: &mut Panel<'_>) {
        self.once(ship, "Cut free", "Try to part after this turn's melee", Act::CutFree, panel);
        panel.group("Fire at", "One enemy, this turn", |panel| self.fire(ship, panel));
        panel.group("Helm", "Steer her step by step, this turn", |panel| self.helm(ship, panel));
        panel.group("Make for a hex", "This turn. Her captain finds the way", |panel| {
            self.make_for(ship, panel);
        });
        panel.group("Grapple", "Lay alongside and board, this turn", |panel| {
            self.grapple(ship, panel);
        });
    }

    fn fire(&self, ship: &Ship, panel: &mut Panel<'_>) {
        let reach = Tables::LONGEST_RANGE + Hexes::from(Helm::of(self.board, ship).mp);
        let near = by_distance(self.board, ship)
            .filter(|enemy| enemy.is_fighting() && enemy.berth.distance(ship.berth) <= reach);
        panel.ask("At which enemy?");
        for enemy in near.take(MOST_TARGETS) {
            for aim in [Aim::Hull, Aim::Rigging] {
                let act = Act::Fire(enemy.into(), Some(aim));
                let at_her = |old: &Act| matches!(old, Act::Fire(it, _) if it.id == enemy.id);
                let has_it = aim == Aim::Hull || !enemy.is_battery();
                if has_it && !self.acts(ship).contains(&act) {
                    let (label, hint) =
                        (format!("{}: {aim}", enemy.name), state(self.board, ship, enemy));
                    panel.order(label, hint, self.adding(ship, act, at_her));
                }
            }
        }
    }

    fn grapple(&self, ship: &Ship, panel: &mut Panel<'_>) {
        let is_near = |enemy: &&Ship| enemy.berth.distance(ship.berth) <= GRAPPLING_REACH;
        panel.ask("Which enemy?");
        for enemy in by_distance(self.board, ship).filter(is_near) {
            let act = Act::Grapple(enemy.into());
            if !self.acts(ship).contains(&act) {
                let hint =
                    format!("{}, {} marines", state(self.board, ship, enemy), enemy.marines());
                let order = self.adding(ship, act, |old| matches!(old, Act::Grapple(_)));
                panel.order(&enemy.name, hint, order);
            }
        }
    }

    /// The next step. The page stays open for the one after it.
    fn helm(&self, ship: &Ship, panel: &mut Panel<'_>) {
        let has_steps = self.acts(ship).iter().any(is_step);
        panel.ask(if has_steps { "And then? Spare MP go ahead" } else { "Her first step?" });
        let mut step = |label: String, hint: &str, act| {
            let order = self.adding(ship, act, |old| matches!(old, Act::To(..)));
            panel.offer(&label, &hint, order, Then::Stay);
        };
        for (hand, hint) in Hand::BOTH.into_iter().zip(["Turn right", "Turn left"]) {
            step(capitalise(&hand.to_string()), hint, Act::Wear(hand));
        }
        step("Tack".into(), "Turn through the wind, on a roll", Act::Tack);
        step("Back sails".into(), "Spend 1 MP standing still", Act::Back(1));
        if !has_steps {
            step("Row".into(), "Under oars, whatever the wind", Act::Row);
        }
        for hexes in 1..=Helm::of(self.board, ship).mp.max(self.board.tables.river.oars) {
            step(format!("Ahead {hexes}"), "", Act::Ahead(hexes));
        }
        if has_steps {
            let hint = "Even if it means a collision or leaving the map";
            self.once(ship, "Regardless", hint, Act::Regardless, panel);
        }
    }

    fn make_for(&self, ship: &Ship, panel: &mut Panel<'_>) {
        let (board, helm) = (self.board, Helm::of(self.board, ship));
        if helm.after(Step::Ahead).is_err() {
            return;
        }
        let distance = |it: &Move| board.enemy_distance(ship.holder(), it.end);
        let mut moves = helm.moves();
        moves.retain(|it| it.end.hexes().all(|hex| board.terms.terrain.is_deep(hex)));
        let mut headings = Direction::ALL;
        headings.sort_by_key(|heading| heading.apart(ship.berth.heading));
        panel.ask("Ending on what heading?");
        for heading in headings {
            let hint = capitalise(&board.wind.attitude(heading).to_string());
            panel.group(format!("Heading {heading} {}", heading.arrow()), hint, |panel| {
                let mut ends: Vec<_> =
                    moves.iter().filter(|it| it.end.heading == heading).collect();
                ends.sort_by_cached_key(|it| distance(it));
                panel.ask("In which hex?");
                for end in ends {
                    let act = Act::To(end.end.bow, Some(heading));
                    if panel.wants_orders() && !self.acts(ship).contains(&act) {
                        let steers = |old: &Act| is_step(old) || matches!(old, Act::To(..));
                        let hint = match distance(end) {
                            Hexes::MAX => String::new(),
                            hexes => format!("{hexes} from the nearest enemy, as he lies now"),
                        };
                        panel.order(end.end.bow, hint, self.adding(ship, act, steers));
                    }
                }
            });
        }
    }

    pub(super) fn anchor(&self, who: &Who, panel: &mut Panel<'_>) {
        const HINT: &str = "After this turn's move";
        if !self.board.terms.anchoring || !panel.wants_orders() {
            return;
        }
        let may = |ship: &Ship| {
            let order = tell(&Who::ship(ship), Act::Anchor);
            self.acts(ship).is_empty() && check(self.board, &Plan::default(), &order).is_ok()
        };
        match self.ships(who).next() {
            Some(ship) if who.single => self.once(ship, "Anchor", HINT, Act::Anchor, panel),
            _ => {
                if let Some(able) = self.those(who, may) {
                    panel.order("Anchor", HINT, tell(&able, Act::Anchor));
                }
            }
        }
    }
}

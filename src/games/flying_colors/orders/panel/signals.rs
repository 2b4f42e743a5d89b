//! The panel's signals, which stand until they are changed.

use std::fmt::Display;

use super::helm::state;
use super::{Choices, Panel, tell};
use crate::games::flying_colors::book::Book;
use crate::games::flying_colors::helm::Way;
use crate::games::flying_colors::hex::{Direction, Hand, Hexes};
use crate::games::flying_colors::orders::suggest::by_distance;
use crate::games::flying_colors::orders::{
    Act, Course, FireOrder, Item, Manner, SailOrder, Signal, Turn, Who,
};
use crate::games::flying_colors::ship::{Ship, ShipId};
use crate::games::flying_colors::tables::Aim;
use crate::text::{capitalise, count};

const RANGES: [(Hexes, &str); 5] = [
    (3, "The usual range for a fleet action"),
    (2, "Close action"),
    (1, "Yardarm to yardarm"),
    (4, "Fewer hits each way"),
    (5, "Long range"),
];

impl Choices<'_> {
    /// Whether the signal would change any ship's orders. A narrower one may overrule it.
    fn changes(&self, who: &Who, signal: &Signal) -> bool {
        let (mut plan, mut book) = (self.plan.clone(), self.sent.clone());
        plan.signals.push((who.ships.clone(), signal.clone()));
        book.enter(self.board, &plan);
        let station = |book: &Book, ship: ShipId| {
            book.formation_of(ship).map(|it| (it.heading, it.is_line() && it.ships.len() > 1))
        };
        let differs = |&ship| {
            book[ship] != self.book[ship] || station(&book, ship) != station(&self.book, ship)
        };
        who.ships.iter().any(differs)
    }

    pub(super) fn signal(
        &self,
        who: &Who,
        label: impl Display,
        hint: impl Display,
        signal: Signal,
        panel: &mut Panel<'_>,
    ) {
        if panel.wants_orders() && self.changes(who, &signal) {
            panel.order(label, hint, tell(who, signal));
        }
    }

    /// She is under way, or will be.
    fn can_steer(&self, ship: &Ship) -> bool {
        match Way::of(self.board, ship) {
            Way::Anchored => self.plan.plots.get(&ship.id).is_some_and(|plot| plot.weigh),
            Way::Held => ship.is_yet_to_enter(),
            _ => true,
        }
    }

    pub(super) fn signals(&self, who: &Who, panel: &mut Panel<'_>) {
        let steers = self.ships(who).any(|ship| self.can_steer(ship));
        let fights = self.ships(who).any(|ship| !ship.is_prize());
        let anchored = self.ships(who).filter(|it| it.anchored && !self.can_steer(it)).count();
        let but = match anchored {
            0 => String::new(),
            _ => format!(
                ". {} not, until told to weigh",
                count(anchored, "at anchor does", "at anchor do")
            ),
        };
        if steers && fights {
            let hint = format!("Close with the enemy and fight{but}");
            panel.group("Engage", hint, |panel| self.engage(who, panel));
            let hint = format!("Attack their rear, break the line, rake, double or cover{but}");
            panel.group("Tactics", hint, |panel| self.tactics(who, panel));
        }
        if steers {
            let hint = format!("Take a new heading, and hold it{but}");
            panel.group("Turn", hint, |panel| self.turns(who, Manner::Together, panel));
        }
        let may_set_more = |ship: &Ship| self.board.can_carry_full_sail(ship) || !ship.is_on_map();
        if self.board.terms.short_sail {
            panel.group("Sail", "Full sail, plain or short", |panel| self.sail(who, panel));
        } else if steers && self.ships(who).any(may_set_more) {
            panel.group("Sail", "Full sail or plain", |panel| self.sail(who, panel));
        }
        if fights {
            panel.group("Guns", "Aim, range or hold fire", |panel| self.guns(who, panel));
            panel.group("Target", "An enemy to prefer", |panel| self.target(who, panel));
        }
        if steers {
            self.other_courses(who, panel);
        } else if anchored > 0 && self.ships(who).any(|it| !self.is_engaging(it)) {
            let hint = "Stay at anchor, and turn to bring the guns to bear";
            self.signal(who, "Swing", hint, Signal::Course(Course::Engage(3)), panel);
        }
        if fights {
            let hint = "Board a weaker ship that is alongside";
            self.signal(who, "Grapple at will", hint, Signal::Board(true), panel);
            let hint = "Never board unless told to";
            self.signal(who, "No grappling", hint, Signal::Board(false), panel);
        }
        let hint = "Stop for her orders when she is out of command";
        self.signal(who, "Ask", hint, Signal::Ask(true), panel);
        let hint = "She follows her signals when out of command";
        self.signal(who, "No asking", hint, Signal::Ask(false), panel);
    }

    fn is_engaging(&self, ship: &Ship) -> bool {
        self.book[ship.id].conduct.attacks()
    }

    fn engage(&self, who: &Who, panel: &mut Panel<'_>) {
        panel.ask("At what range?");
        for (range, hint) in RANGES {
            let signal = Signal::Course(Course::Engage(range));
            self.signal(who, format!("Range {range}"), hint, signal, panel);
        }
        if self.changes(who, &Signal::Board(true)) {
            let order = tell(who, Signal::Board(true));
            let order = order.with([Course::Engage(1).into(), Signal::Board(true).into()]);
            panel.order("Board", "Lay alongside, and grapple any weaker ship", order);
        }
    }

    fn turns(&self, who: &Who, manner: Manner, panel: &mut Panel<'_>) {
        let Some(first) = self.ships(who).find(|ship| self.can_steer(ship)) else { return };
        let relative = Hand::BOTH.map(|hand| (capitalise(&hand.to_string()), Turn::Wear(hand)));
        let headings =
            Direction::ALL.map(|to| (format!("Heading {to} {}", to.arrow()), Turn::To(to)));
        let tack = ("Tack".to_owned(), Turn::Tack);
        panel.ask("Which way?");
        for (label, turn) in relative.into_iter().chain([tack]).chain(headings) {
            let Some(to) = turn.heading(self.board, first.berth.heading) else { continue };
            let attitude = self.board.wind.attitude(to);
            let hint = match turn {
                Turn::To(_) => capitalise(&attitude.to_string()),
                _ => format!("To heading {to} {}, {attitude}", to.arrow()),
            };
            self.signal(who, label, hint, Signal::Course(Course::Turn(turn, manner)), panel);
        }
    }

    fn other_courses(&self, who: &Who, panel: &mut Panel<'_>) {
        let course = Signal::Course;
        self.signal(who, "Form line", "Follow the ship ahead", course(Course::Line), panel);
        if who.ships.len() > 1 {
            panel.group("Turn in succession", "Each turns where the leader did: slow", |panel| {
                self.turns(who, Manner::InSuccession, panel);
            });
        }
        panel.group("Keep away", "Stay out of a close fight", |panel| {
            panel.ask("How far off?");
            for range in [6, 4, 8, 11] {
                let label = format!("{range} hexes");
                let hint = if range > 10 { "Out of gunshot" } else { "" };
                self.signal(who, label, hint, course(Course::KeepAway(range)), panel);
            }
        });
        let withdraw = |off_the_map| course(Course::Withdraw { off_the_map });
        self.signal(who, "Withdraw", "Open the range, but stay on the map", withdraw(false), panel);
        self.signal(who, "Leave the map", "Withdraw, and do not come back", withdraw(true), panel);
    }

    fn sail(&self, who: &Who, panel: &mut Panel<'_>) {
        panel.ask("How much sail, from next turn?");
        if self.board.gap() > self.board.tables.plotted.contact {
            let hint = "Make haste, and shorten sail for battle";
            let signal = Signal::Sail(SailOrder::FullUntilContact);
            self.signal(who, "Full until contact", hint, signal, panel);
        }
        let hint = "Faster, but weaker in a fight";
        self.signal(who, "Full sail", hint, Signal::Sail(SailOrder::Full), panel);
        self.signal(who, "Plain sail", "Fighting sail", Signal::Sail(SailOrder::Plain), panel);
        let hint = "Slow, but harder to hit aloft";
        self.signal(who, "Short sail", hint, Signal::Sail(SailOrder::Short), panel);
    }

    fn guns(&self, who: &Who, panel: &mut Panel<'_>) {
        let fire = |aim, within| Signal::Fire(FireOrder { aim, within });
        panel.ask("How are they to fire?");
        self.signal(who, "At the hull", "To make her strike", fire(Some(Aim::Hull), None), panel);
        self.signal(who, "At the rigging", "To slow her", fire(Some(Aim::Rigging), None), panel);
        self.signal(who, "At will", "With the usual aim", fire(None, None), panel);
        self.signal(who, "Hold fire", "Unless a ship is told to fire", Signal::HoldFire, panel);
        panel.group("Within a range", "Keep the broadside for a nearer shot", |panel| {
            panel.ask("Within how many hexes?");
            for range in [3, 4, 5, 6, 2, 1, 8, 10] {
                self.signal(who, format!("Within {range}"), "", fire(None, Some(range)), panel);
            }
        });
    }

    fn target(&self, who: &Who, panel: &mut Panel<'_>) {
        let Some(middle) = self.middle(who) else { return };
        panel.ask("Which enemy?");
        self.signal(who, "Any", "Take the best shot", Signal::Target(None), panel);
        for enemy in by_distance(self.board, middle).filter(|enemy| enemy.is_fighting()) {
            let signal = Signal::Target(Some(enemy.into()));
            self.signal(who, &enemy.name, state(self.board, middle, enemy), signal, panel);
        }
    }

    pub(super) fn weigh(&self, who: &Who, panel: &mut Panel<'_>) {
        let lies = |ship: &Ship| ship.anchored && !ship.moved && !self.can_steer(ship);
        let Some(anchored) = self.those(who, lies) else { return };
        let weigh = tell(&anchored, Act::Weigh);
        let engage = weigh.with([Item::Act(Act::Weigh), Course::Engage(3).into()]);
        panel.order("Weigh anchor", "Weighing takes this turn's move", weigh);
        panel.order("Weigh and engage", "Weigh now, and then close to range 3", engage);
    }
}

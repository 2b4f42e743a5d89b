//! The order panel's choices: who, then a signal or a ship order, then its target or place.

mod helm;
mod signals;
mod tactics;

use super::{DIVISIONS, Item, Order, Plan, Who, division};
use crate::engine::SeatId;
use crate::games::flying_colors::battle::Lookout;
use crate::games::flying_colors::board::{Board, CommandKind};
use crate::games::flying_colors::book::Book;
use crate::games::flying_colors::hex::Hexes;
use crate::games::flying_colors::names::fold;
use crate::games::flying_colors::ship::{Admiral, Ship, ShipId};
use crate::games::flying_colors::wording;
use crate::text::{capitalise, count, join};

type Panel<'a> = crate::engine::Panel<'a, Order>;

/// In a smaller fleet, a division is no quicker to order than its ships.
const LEAST_TO_DIVIDE: usize = 6;

/// The choices for one seat's ships, from their orders as the draft leaves them.
struct Choices<'a> {
    board: &'a Board,
    seat: SeatId,
    /// The book before the draft.
    sent: &'a Book,
    book: Book,
    /// The draft, with any ship orders that are held from an earlier go.
    plan: Plan,
}

pub fn panel(view: &Lookout, plan: &Plan, panel: &mut Panel<'_>) {
    let (board, Some(seat), Some(sent)) = (&view.board, view.seat, &view.book) else { return };
    let mut book = sent.clone();
    book.enter(board, plan);
    Choices { board, seat, sent, book, plan: plan.over(&view.held) }.who(panel);
}

fn tell(who: &Who, item: impl Into<Item>) -> Order {
    Order { who: who.clone(), items: vec![item.into()] }
}

impl Choices<'_> {
    /// Those of `ships` that are this seat's, under the name that an order gives them.
    fn party(&self, label: &str, ships: impl IntoIterator<Item = ShipId>) -> Who {
        let ships = ships.into_iter().filter(|&ship| self.board.is_under(ship, self.seat));
        Who { label: fold(label), ships: ships.collect(), ..Who::all(self.board, self.book.fleet) }
    }

    /// Those of a party that pass the test, if any do.
    fn those(&self, who: &Who, test: impl Fn(&Ship) -> bool) -> Option<Who> {
        let ships: Vec<&Ship> = self.ships(who).filter(|ship| test(ship)).collect();
        match ships[..] {
            [] => None,
            _ if ships.len() == who.ships.len() => Some(who.clone()),
            [ship] => Some(Who::ship(ship)),
            _ => Some(Who {
                label: join(ships.iter().map(|ship| fold(&ship.name)), " + "),
                ..self.party("", ships.iter().map(|ship| ship.id))
            }),
        }
    }

    fn ships(&self, who: &Who) -> impl Iterator<Item = &Ship> {
        who.ships.iter().map(|&ship| &self.board[ship])
    }

    /// The ship that a party's distances are measured from.
    fn middle(&self, who: &Who) -> Option<&Ship> {
        who.ships.get(who.ships.len() / 2).map(|&ship| &self.board[ship])
    }

    fn is_senior(&self) -> bool {
        self.board.senior(self.book.fleet).is_some_and(|it| it.seat == self.seat)
    }

    fn who(&self, panel: &mut Panel<'_>) {
        let (board, fleet) = (self.board, self.book.fleet);
        let all = self.party("all", board.in_service(fleet).map(|ship| ship.id));
        panel.ask("Who is to have an order?");
        self.entry(&all, panel);
        if all.ships.len() > 1 {
            panel.group("Whole fleet", self.summary(&all), |panel| self.what(&all, panel));
        }
        let is_large = all.ships.len() >= LEAST_TO_DIVIDE;
        for (third, name) in DIVISIONS.into_iter().enumerate().filter(|_| is_large) {
            let ships = division(board, fleet, third).filter(|ship| !ship.is_lost());
            let who = self.party(name, ships.map(|ship| ship.id));
            if (1..all.ships.len()).contains(&who.ships.len()) {
                panel.group(capitalise(name), self.summary(&who), |panel| self.what(&who, panel));
            }
        }
        if !is_large {
            self.each_ship(panel);
        }
        if !all.ships.is_empty() {
            panel.group("Pace", "Let turns run on, or move second", |panel| self.pace(&all, panel));
        }
        for admiral in board.by_seniority(fleet) {
            self.admiral(admiral, panel);
        }
        if is_large {
            self.each_ship(panel);
        }
    }

    fn entry(&self, all: &Who, panel: &mut Panel<'_>) {
        let Some(choice) = self.board.entry_to_choose(self.book.fleet) else { return };
        let now = self.plan.entry.unwrap_or(choice.through);
        if self.is_senior() {
            panel.group("Entry hex", format!("Where the column comes on: now {now}"), |panel| {
                panel.ask("By which hex?");
                for hex in choice.usable(self.board).filter(|&hex| hex != now) {
                    panel.order(hex, "", tell(all, Item::Enter(hex)));
                }
            });
        }
    }

    /// Those nearest the enemy first.
    fn each_ship(&self, panel: &mut Panel<'_>) {
        let (board, fleet) = (self.board, self.book.fleet);
        let own = board.manned(fleet).filter(|ship| board.is_under(ship.id, self.seat));
        let mut ships: Vec<_> = own.map(|it| (board.enemy_distance(fleet, it.berth), it)).collect();
        ships.sort_by_key(|(distance, ship)| (ship.moved, !ship.is_fighting(), *distance));
        for (distance, ship) in ships {
            let place = match distance {
                _ if ship.is_yet_to_enter() => "Yet to enter".to_owned(),
                Hexes::MAX => ship.berth.bow.to_string(),
                _ => format!("{}, {distance} from the enemy", ship.berth.bow),
            };
            let doing = match self.plan.plots.get(&ship.id) {
                _ if ship.moved => "has moved".to_owned(),
                Some(plot) => format!("this turn: {}", join(&plot.acts, ", ")),
                None => wording::course(board, &self.book, ship),
            };
            let who = Who::ship(ship);
            panel.group(&ship.name, format!("{place}; {doing}"), |panel| self.what(&who, panel));
        }
    }

    fn summary(&self, who: &Who) -> String {
        let mut courses: Vec<String> =
            self.ships(who).map(|ship| wording::course(self.board, &self.book, ship)).collect();
        courses.dedup();
        let doing = if let [course] = &courses[..] { course } else { "various orders" };
        format!("{}: {doing}", count(who.ships.len(), "ship", "ships"))
    }

    fn what(&self, who: &Who, panel: &mut Panel<'_>) {
        panel.ask("What is the order?");
        self.weigh(who, panel);
        let ship = self.ships(who).next().filter(|it| who.single && it.is_on_map() && !it.moved);
        if let Some(ship) = ship {
            self.ship_orders(ship, panel);
        }
        self.signals(who, panel);
        self.anchor(who, panel);
        let has_plot = |ship: &Ship| !ship.moved && self.plan.plots.contains_key(&ship.id);
        if self.ships(who).any(has_plot) {
            panel.order("Belay", "Forget this turn's ship order", tell(who, Item::Belay));
        }
        if who.single || who.admiral.is_some() {
            self.go_next(who, panel);
        }
        panel.group("Hand over", "To a team-mate, once you send", |panel| {
            panel.ask("To whom?");
            for mate in self.board.officers_of(self.book.fleet).filter(|it| it.seat != self.seat) {
                if !self.plan.gifts.contains(&(who.ships.clone(), mate.seat)) {
                    panel.order(&mate.name, "", tell(who, Item::Give(mate.clone())));
                }
            }
        });
    }

    /// At the alternating pace, if it would change which ships move.
    fn go_next(&self, who: &Who, panel: &mut Panel<'_>) {
        let next = self.ships(who).find(|ship| !ship.moved).map(|ship| ship.id);
        if self.moves_others(&Plan { next, ..self.plan.clone() }) {
            panel.order("Go next", "Move this command when you send", tell(who, Item::Next));
        }
    }

    fn moves_others(&self, plan: &Plan) -> bool {
        let round = self.board.round.as_ref().filter(|_| self.board.awaited().contains(&self.seat));
        round.is_some_and(|round| {
            let taken = |plan| round.taken(self.board, &self.book, plan);
            taken(plan) != taken(&self.plan)
        })
    }

    fn pace(&self, all: &Who, panel: &mut Panel<'_>) {
        let (board, contact) = (self.board, self.board.tables.plotted.contact);
        panel.ask("How is the battle to go on?");
        if self.book.runs_on(self.seat, &self.plan) {
            panel.order(
                "One turn",
                "Do not let turns run on",
                tell(all, Item::UntilContact(false)),
            );
        } else if board.gap() > contact {
            let hint = format!("If the enemy agrees, turns run on until you are within {contact}");
            panel.order("Until contact", hint, tell(all, Item::UntilContact(true)));
        }
        if self.moves_others(&Plan { one_ship: true, ..self.plan.clone() }) {
            panel.order("One ship", "Move one ship, and ask again", tell(all, Item::OneShip));
        }
        let first = !self.book.move_first;
        let label = if first { "Move first" } else { "Move second" };
        panel.order(label, "Whenever you win the initiative", tell(all, Item::MoveFirst(first)));
        if !self.book.concedes && self.is_senior() {
            let hint = "Give up this battle. Ships that cannot get away will strike";
            panel.order("Concede", hint, tell(all, Item::Concede));
        }
    }

    fn admiral(&self, admiral: &Admiral, panel: &mut Panel<'_>) {
        let flagship = &self.board[admiral.aboard];
        let Some(command) = self.board.command_of(flagship.id) else { return };
        if !self.board.is_under(flagship.id, self.seat) {
            return;
        }
        let ships = self.party(&admiral.name, command.ships.iter().copied());
        let who = Who { admiral: Some(admiral.id), ..ships };
        let hint = format!("His flag in {}, and his {}", flagship.name, self.summary(&who));
        panel.group(format!("{}'s command", admiral.name), hint, |panel| {
            self.what(&who, panel);
            panel.group("Lead", "The kind of command", |panel| self.lead(admiral, &who, panel));
            panel.group("Shift his flag", "At the end of this turn", |panel| {
                self.shift_flag(admiral, &who, panel);
            });
        });
    }

    fn lead(&self, admiral: &Admiral, who: &Who, panel: &mut Panel<'_>) {
        panel.ask("What is he to lead?");
        for (label, hint, kind) in [
            ("A group", "The ships within his Range", Some(CommandKind::Group)),
            ("A formation", "The ships on his heading", Some(CommandKind::Formation)),
            ("Either", "Whichever has more ships", None),
        ] {
            if self.book.leads.get(&admiral.id).copied() != kind {
                panel.order(label, hint, tell(who, Item::Lead(kind)));
            }
        }
    }

    fn shift_flag(&self, admiral: &Admiral, who: &Who, panel: &mut Panel<'_>) {
        let within = self.board.tables.command.shift_flag_within;
        let distance = |ship: &Ship| ship.berth.distance(self.board[admiral.aboard].berth);
        panel.ask("To which ship?");
        for ship in self.board.fighting(self.book.fleet).filter(|ship| distance(ship) <= within) {
            if self.plan.flag_shifts.get(&admiral.id) != Some(&ship.id) {
                let hint = format!("{} hull left", ship.hull_left());
                panel.order(&ship.name, hint, tell(who, Item::ShiftFlag(ship.into())));
            }
        }
    }
}

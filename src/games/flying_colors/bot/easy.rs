//! The easy admiral, who goes by rules of thumb. The others start from his choices.

use crate::engine::SeatId;
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::book::{Book, Conduct};
use crate::games::flying_colors::helm::speed;
use crate::games::flying_colors::hex::{Direction, Hexes};
use crate::games::flying_colors::orders::{
    Act, Course, FireOrder, Item, Manner, Order, SailOrder, Signal, Turn, Who,
};
use crate::games::flying_colors::ship::{FleetId, Ship};
use crate::games::flying_colors::special::Task;
use crate::games::flying_colors::tables::Aim;
use crate::games::flying_colors::turn::ahead_on_points;
use crate::games::flying_colors::wind::Attitude;

const FIGHTING_RANGE: Hexes = 2;
const FIRING_RANGE: Hexes = 6;
/// With so little hull left, one more broadside could make her strike.
pub const BEATEN: i16 = 6;
/// A heading is worth taking if it passes this near an enemy.
const PASSING: Hexes = 5;
/// How far he looks along a heading.
const HORIZON: i16 = 100;
/// Out of reach of the strike check.
pub const SAFE_DISTANCE: Hexes = 7;
/// With the lead and so few turns left, he keeps his distance.
const LAST_TURNS: u32 = 1;
/// A fleet to leeward waits a turn to see whether an enemy this near will come down.
const IN_VIEW: Hexes = 30;

pub fn orders(board: &Board, book: &Book, seat: SeatId) -> Vec<Order> {
    let admiral = BotAdmiral::new(board, book);
    let who = admiral.ships_under(seat);
    if who.ships.is_empty() || board.ending.is_some() {
        return Vec::new();
    }
    let (course, is_closing) = admiral.course();
    let standing = [
        Signal::Sail(SailOrder::FullUntilContact).into(),
        Signal::Fire(FireOrder { aim: Some(Aim::Hull), within: Some(FIRING_RANGE) }).into(),
        Signal::Board(true).into(),
        Item::UntilContact(is_closing && board.gap() > board.tables.plotted.contact),
    ];
    let is_senior = board.senior(book.fleet).is_some_and(|officer| officer.seat == seat);
    let concession = (is_senior && admiral.is_done_for()).then_some(Item::Concede);
    let own = who.ships.iter().map(|&ship| &board[ship]);
    let particular: Vec<_> = own
        .filter_map(|ship| {
            Some(Order { who: Who::ship(ship), items: vec![admiral.order_for(ship)?] })
        })
        .collect();
    let general = Order {
        who,
        items: course.map(Item::from).into_iter().chain(standing).chain(concession).collect(),
    };
    [general].into_iter().chain(particular).collect()
}

/// The bot as one fleet's admiral, with what he may know.
pub struct BotAdmiral<'a> {
    pub board: &'a Board,
    pub book: &'a Book,
    pub fleet: FleetId,
}

impl<'a> BotAdmiral<'a> {
    pub fn new(board: &'a Board, book: &'a Book) -> Self {
        Self { board, book, fleet: book.fleet }
    }

    pub fn ships_under(&self, seat: SeatId) -> Who {
        let mut who = Who::all(self.board, self.fleet);
        who.ships.retain(|&ship| self.board.is_under(ship, seat));
        who
    }

    /// He has a ship lost or crippled.
    pub fn is_hurt(&self) -> bool {
        self.board.roster(self.fleet).any(|ship| ship.is_lost() || ship.is_crippled())
    }

    pub fn has_ship_at_anchor(&self) -> bool {
        self.board.fighting(self.fleet).any(|ship| ship.anchored)
    }

    /// Some of his ships keep station, and none is at anchor.
    pub fn is_in_order(&self) -> bool {
        let keeps_station = |ship: &Ship| self.book[ship.id].conduct == Conduct::KeepStation;
        self.board.in_service(self.fleet).any(keeps_station) && !self.has_ship_at_anchor()
    }

    /// The course of a beaten ship, while a sound one is left to fight on.
    pub fn drawing_off(&self) -> Option<Item> {
        let course = match self.may_run() {
            true => Course::Withdraw { off_the_map: true },
            false => Course::KeepAway(SAFE_DISTANCE),
        };
        self.board.fighting(self.fleet).any(|ship| !ship.is_crippled()).then_some(course.into())
    }

    pub fn task(&self) -> Option<Task> {
        self.board.fleet(self.fleet).rules.must
    }

    fn is_winning(&self) -> bool {
        ahead_on_points(self.board) == Some(self.fleet)
    }

    /// A ship that leaves the map costs him nothing.
    pub fn may_run(&self) -> bool {
        self.board.terms.in_campaign || self.board.fleet(self.fleet).rules.exit_percent == Some(0)
    }

    /// With no break checks, it is for him to save his ships for another day. Once he has begun to,
    /// he goes on.
    pub fn is_outmatched(&self) -> bool {
        let strength = |fleet| {
            self.board
                .in_service(fleet)
                .map(|ship| {
                    i32::from(ship.hull_left().max(0)) / if ship.is_crippled() { 2 } else { 1 }
                })
                .sum::<i32>()
        };
        let is_leaving =
            |ship: &Ship| matches!(self.book[ship.id].conduct, Conduct::Withdraw { .. });
        self.board.in_service(self.fleet).all(is_leaving)
            || (self.is_hurt() && 3 * strength(self.fleet) < 2 * strength(self.fleet.enemy()))
    }

    /// He is running, and has only cripples left to save.
    fn is_done_for(&self) -> bool {
        self.board.terms.in_campaign
            && self.is_outmatched()
            && self.board.in_service(self.fleet).all(Ship::is_crippled)
    }

    /// The fleet's course, if it needs a new one, and whether the fleets are coming together.
    fn course(&self) -> (Option<Course>, bool) {
        let board = self.board;
        let has_fought = board.last_fire.is_some();
        if board.terms.in_campaign && self.is_outmatched() {
            return (Some(Course::Withdraw { off_the_map: true }), false);
        }
        if has_fought && self.is_winning() && self.may_run() && !board.terms.in_campaign {
            return (Some(Course::Withdraw { off_the_map: true }), true);
        }
        let is_late = board.terms.turns.is_some_and(|last| board.turn + LAST_TURNS >= last);
        if is_late && self.is_winning() && !self.has_ship_at_anchor() {
            return (Some(Course::KeepAway(SAFE_DISTANCE)), true);
        }
        let is_far = board.gap() > board.tables.plotted.contact;
        let approach = if is_far && self.is_in_order() { self.approach() } else { None };
        let range = if self.task() == Some(Task::TakeAll) { 1 } else { FIGHTING_RANGE };
        approach.unwrap_or((Some(Course::Engage(range)), true))
    }

    /// A way to come to grips with the fleet still in formation. `None` leaves it to the captains.
    pub fn approach(&self) -> Option<(Option<Course>, bool)> {
        let Self { board, fleet, .. } = *self;
        let guide = guide(board, fleet)?;
        // Some ships always miss stays, so a fleet that tacks together falls apart.
        let is_free = |&it: &Direction| {
            it == guide.berth.heading || board.wind.attitude(it) != Attitude::Beating
        };
        let timed = Direction::ALL
            .into_iter()
            .filter(is_free)
            .filter_map(|it| Some((time_to_pass(board, guide, it)?, it)));
        let turning = |heading: Direction| 10 * i32::from(heading.apart(guide.berth.heading));
        match timed.min_by_key(|&(time, heading)| time + turning(heading)) {
            Some((_, heading)) if heading == guide.berth.heading => Some((None, true)),
            Some((_, heading)) if guide.is_on_map() => {
                let manner =
                    if is_entering(board, fleet) { Manner::InSuccession } else { Manner::Together };
                Some((Some(Course::Turn(Turn::To(heading), manner)), true))
            }
            _ => {
                let enemy = self::guide(board, fleet.enemy());
                let is_coming = enemy.is_some_and(|it| {
                    !it.anchored && time_to_pass(board, it, it.berth.heading).is_some()
                });
                let waits = self.task().is_none()
                    && (is_coming || (board.turn == 1 && board.gap() <= IN_VIEW));
                waits.then_some((None, is_coming))
            }
        }
    }

    /// What a ship does apart from the fleet: a cripple draws off, and an anchored ship that must
    /// attack weighs.
    fn order_for(&self, ship: &Ship) -> Option<Item> {
        let board = self.board;
        if ship.anchored {
            let must_attack = !self.is_winning()
                && self.task().is_some()
                && !board.fleet(self.fleet).rules.no_weighing;
            return (must_attack && !ship.moved).then_some(Act::Weigh.into());
        }
        let is_beaten = ship.is_fighting() && ship.is_damaged() && ship.hull_left() <= BEATEN;
        if is_beaten { self.drawing_off() } else { None }
    }
}

pub fn is_entering(board: &Board, fleet: FleetId) -> bool {
    board.in_service(fleet).any(|ship| ship.entry().is_some())
}

/// The ship that a fleet is steered by: the head of a column, or else the middle of the line.
pub fn guide(board: &Board, fleet: FleetId) -> Option<&Ship> {
    let mut ships = board.in_sight(fleet);
    let place = if is_entering(board, fleet) { 0 } else { ships.clone().count() / 2 };
    ships.nth(place)
}

/// Tenths of a turn until she would pass an enemy on this heading, if there is deep water all the
/// way.
fn time_to_pass(board: &Board, ship: &Ship, heading: Direction) -> Option<i32> {
    let pace = Some(i32::from(speed(board, ship, heading))).filter(|&pace| pace > 0)?;
    let way = (1..=HORIZON).map(|hexes| ship.berth.bow.toward(heading, hexes));
    let mut way = way.take_while(|&hex| {
        board.terms.terrain.is_deep(hex)
            && (ship.entry().is_some() || board.terms.sheets.contains(hex))
    });
    let enemies = board.in_sight(ship.fleet.enemy());
    let hexes =
        way.position(|hex| enemies.clone().any(|enemy| enemy.berth.distance_to(hex) <= PASSING))?;
    Some(10 * hexes as i32 / pace)
}

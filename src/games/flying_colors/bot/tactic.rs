//! A way to fight the next few turns, and the signals that carry it out.

use super::easy::{self, BEATEN, BotAdmiral};
use crate::engine::SeatId;
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::book::Book;
use crate::games::flying_colors::hex::{Direction, Hexes};
use crate::games::flying_colors::orders::{
    Act, Course, FireOrder, Item, Manner, Order, SailOrder, Signal, Turn, Who,
};
use crate::games::flying_colors::ship::{Ship, ShipId};
use crate::games::flying_colors::tables::Aim;

/// A fleet that has been manoeuvring takes up its fighting course with the enemy this near.
pub const AT_GRIPS: Hexes = 5;
/// It does so anyway once it has been asked for orders this often.
pub const MOST_MANOEUVRES: u32 = 2;
/// A fleet in chase shortens sail with the enemy this near.
const CHASE_ENDS: Hexes = 2;
/// A ship that has been coming up takes up the fighting course with an enemy this near.
pub const IN_THE_THICK: Hexes = 3;
pub const FIRING_RANGE: Hexes = 7;

/// A way to fight the next few turns.
#[derive(Clone, Debug, PartialEq)]
pub enum Tactic {
    /// No new signal.
    CarryOn,
    /// Whatever the easy admiral does.
    RuleOfThumb,
    Fight(Fight),
}

/// How a fleet comes to the enemy, and how it then fights.
#[derive(Clone, Debug, PartialEq)]
pub struct Fight {
    pub approach: Approach,
    pub course: Course,
    /// It keeps full sail until the last moment.
    pub chases: bool,
    pub target: Option<ShipId>,
    /// Ships at anchor get under way.
    pub weighs: bool,
    /// What is added to its trials' mean, for being sound where they are too few to show it.
    pub favour: f64,
}

/// What a fleet does before it takes up its fighting course.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Approach {
    AtOnce,
    /// It closes in formation, as the easy admiral would.
    InOrder,
    StandOn,
    Steer(Direction),
    /// Every ship makes for this enemy, so that they come into action together and in command.
    Converge(ShipId),
}

impl Tactic {
    pub fn orders(&self, board: &Board, book: &Book, seat: SeatId, asked: u32) -> Vec<Order> {
        match self {
            Self::CarryOn => Vec::new(),
            Self::RuleOfThumb => easy::orders(board, book, seat),
            Self::Fight(fight) => fight.orders(&BotAdmiral::new(board, book), seat, asked),
        }
    }
}

impl Fight {
    pub fn is_retreat(&self) -> bool {
        matches!(self.course, Course::KeepAway(_) | Course::Withdraw { .. })
    }

    /// The enemy that the fleet converges on.
    pub fn focus(&self) -> Option<ShipId> {
        if let Approach::Converge(enemy) = self.approach { Some(enemy) } else { None }
    }

    /// One signal for the fleet, without what stands already, and one for each ship apart.
    fn orders(&self, admiral: &BotAdmiral<'_>, seat: SeatId, asked: u32) -> Vec<Order> {
        let (board, book, who) = (admiral.board, admiral.book, admiral.ships_under(seat));
        let ships: Vec<&Ship> = who.ships.iter().map(|&ship| &board[ship]).collect();
        if ships.is_empty() {
            return Vec::new();
        }
        let gap = board.gap();
        let (course, is_closing) = self.course_now(admiral, gap, asked);
        let sail = match self.chases && !board.terms.rules.no_full_sail {
            true if gap > CHASE_ENDS || self.is_retreat() => SailOrder::Full,
            _ if gap > board.tables.plotted.contact => SailOrder::FullUntilContact,
            _ => SailOrder::Plain,
        };
        let target = self.focus().filter(|_| gap > AT_GRIPS).or(self.target);
        let target = target.filter(|&target| board[target].is_fighting());
        let standing = || ships.iter().map(|ship| &book[ship.id]);
        let fire = (Some(Aim::Hull), FIRING_RANGE, false);
        let signals = [
            course.map(Signal::Course),
            standing().any(|it| it.sail != sail).then_some(Signal::Sail(sail)),
            standing()
                .any(|it| (it.aim, it.within, it.hold_fire) != fire)
                .then_some(Signal::Fire(FireOrder { aim: fire.0, within: Some(fire.1) })),
            standing()
                .any(|it| it.target != target)
                .then(|| Signal::Target(target.map(|target| (&board[target]).into()))),
            standing().any(|it| !it.board).then_some(Signal::Board(true)),
        ];
        let is_far = gap > board.tables.plotted.contact;
        let items = signals.into_iter().flatten().map(Item::from);
        let items = Vec::from_iter(items.chain(is_far.then_some(Item::UntilContact(is_closing))));
        let is_mixed = gap <= AT_GRIPS && sail != SailOrder::Full;
        let apart = ships.iter().filter_map(|ship| {
            let own = self.order_for(admiral, ship).map(|item| vec![item]);
            let items = own.or_else(|| self.coming_up(board, ship).filter(|_| is_mixed))?;
            Some(Order { who: Who::ship(ship), items })
        });
        (!items.is_empty()).then_some(Order { who, items }).into_iter().chain(apart).collect()
    }

    /// The course to signal, if any, and whether turns may run on with it.
    pub fn course_now(
        &self,
        admiral: &BotAdmiral<'_>,
        gap: Hexes,
        asked: u32,
    ) -> (Option<Course>, bool) {
        let &BotAdmiral { board, fleet, .. } = admiral;
        let has_room = gap > AT_GRIPS && asked < MOST_MANOEUVRES;
        let manoeuvre = match self.approach {
            Approach::InOrder if gap > board.tables.plotted.contact && admiral.is_in_order() => {
                admiral.approach()
            }
            Approach::Converge(_) if gap > AT_GRIPS => Some((Some(Course::Engage(1)), true)),
            Approach::StandOn if has_room => Some((None, false)),
            Approach::Steer(heading) if has_room => {
                let is_entering = easy::is_entering(board, fleet);
                let manner = if is_entering { Manner::InSuccession } else { Manner::Together };
                Some(((asked == 0).then_some(Course::Turn(Turn::To(heading), manner)), false))
            }
            _ => None,
        };
        manoeuvre.unwrap_or((Some(self.course.clone()), true))
    }

    /// A ship that is not yet in the thick of it goes on converging, or chasing.
    fn coming_up(&self, board: &Board, ship: &Ship) -> Option<Vec<Item>> {
        let distance = board.enemy_distance(ship.fleet, ship.berth);
        match self.focus().map(|enemy| &board[enemy]) {
            Some(enemy) if enemy.is_fighting() && distance > IN_THE_THICK => {
                Some(vec![Course::Engage(1).into(), Signal::Target(Some(enemy.into())).into()])
            }
            None if self.chases && distance > CHASE_ENDS && board.can_carry_full_sail(ship) => {
                Some(vec![Signal::Sail(SailOrder::Full).into()])
            }
            _ => None,
        }
    }

    /// What a ship does apart from the fleet: she weighs, or if she is beaten she draws off.
    fn order_for(&self, admiral: &BotAdmiral<'_>, ship: &Ship) -> Option<Item> {
        let &BotAdmiral { board, fleet, .. } = admiral;
        if ship.anchored {
            let weighs = self.weighs && !board.fleet(fleet).rules.no_weighing && !ship.moved;
            return weighs.then_some(Act::Weigh.into());
        }
        let is_beaten = ship.is_fighting()
            && ship.hull_left() <= BEATEN
            && 3 * ship.hull_left() < 2 * i16::from(ship.hull_capacity());
        if is_beaten && !self.is_retreat() { admiral.drawing_off() } else { None }
    }
}

//! The captain, who turns a signal or a plot into a move. He sees the board and his own fleet's
//! orders, never the enemy's, and rolls no dice.

mod attacks;
mod entry;
mod forecast;
mod formation;
mod gauge;
mod gunner;
mod line;
mod moves;
mod passage;
mod tactics;

pub use attacks::{axis_to_break, is_passing, is_through};
pub use entry::EntryChoice;
pub use forecast::Forecast;
pub use formation::{Formation, Hindrance};
pub use gauge::has_the_gauge;
pub use gunner::{Chance, Gunner};
pub use line::Passing;
pub use passage::time_to;

use super::board::Board;
use super::book::{Book, CLOSE_ACTION, Conduct};
use super::helm::{Helm, Move, Way, hexes_made};
use super::hex::{Berth, Direction, Hex};
use super::orders::{Plan, Plot, SailOrder};
use super::pilot::short_of_land;
use super::rules::sailing::Mp;
use super::ship::{Sail, Ship, ShipId};
use super::wind::Attitude;
use passage::{Cost, HEX};

/// What it costs to end a move at a berth. Less is better.
type Goal<'a> = Box<dyn Fn(Berth) -> Cost + 'a>;

/// What a captain expects of a tack before the die is rolled.
const LIKELY_TACK: Mp = 1;

/// The hexes that can be sailed from `hex` before the edge of the map, land or a shoal.
fn sea_room(board: &Board, hex: Hex, heading: Direction) -> i32 {
    if board.terms.terrain.is_open_sea() && board.terms.sheets.contains(hex) {
        return board.terms.sheets.room(hex, heading).min(20).into();
    }
    let is_open = |&hex: &Hex| tactics::is_open_water(board, hex);
    (1..=20).map(|hexes| hex.toward(heading, hexes)).take_while(is_open).count() as i32
}

/// The heading that most of these ships are on, of those that can be sailed.
pub fn commonest_heading<'a>(board: &Board, ships: impl Iterator<Item = &'a Ship>) -> Direction {
    let mut counts = [0; 6];
    ships.for_each(|ship| counts[usize::from(ship.berth.heading.past(Direction::UP))] += 1);
    let headings = Direction::ALL.into_iter().zip(counts);
    let sailable = headings.filter(|&(it, _)| board.wind.attitude(it) != Attitude::InIrons);
    sailable.max_by_key(|&(_, count)| count).map_or(board.wind.toward, |(heading, _)| heading)
}

/// How a plot had to be changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// She had fewer MP than the plot took.
    Cut {
        made: usize,
        plotted: usize,
    },
    HexTaken(ShipId),
    Edge,
    Land,
    StoppedShort,
}

/// The order in which a fleet's ships have yet to move: each command van first, then the rest one
/// by one, and last of all any column that is off the map.
pub fn order_of_sailing(board: &Board, book: &Book) -> (Vec<Vec<ShipId>>, Vec<ShipId>) {
    let place = |&ship: &ShipId| {
        let berth = board[ship].berth;
        let lines = book.formations.iter().filter(|formation| formation.is_line());
        let in_line = lines
            .enumerate()
            .find_map(|(line, it)| Some((line, it.ships.iter().position(|&id| id == ship)?)));
        (
            in_line.map(|(line, place)| (place, line)),
            berth.heading,
            -berth.bow.dot(berth.heading.step()),
        )
    };
    let own = board.commands.iter().filter(|command| board[command.admiral].fleet == book.fleet);
    let mut commands: Vec<Vec<ShipId>> = own.map(|command| command.ships.clone()).collect();
    let mut others: Vec<ShipId> = board
        .manned(book.fleet)
        .map(|ship| ship.id)
        .filter(|&ship| board.command_of(ship).is_none())
        .collect();
    commands.iter_mut().chain([&mut others]).for_each(|ships| ships.sort_by_cached_key(place));
    commands.sort_by_key(|ships| ships.first().map(place));
    commands
        .iter_mut()
        .chain([&mut others])
        .for_each(|ships| ships.retain(|&ship| board[ship].is_on_map() && !board[ship].moved));
    commands.retain(|ships| !ships.is_empty());
    let mut column: Vec<_> = board
        .manned(book.fleet)
        .filter(|ship| !ship.moved)
        .filter_map(|ship| Some((ship.berth.distance_to(ship.entry()?), ship.id)))
        .collect();
    column.sort();
    others.extend(column.into_iter().map(|(_, ship)| ship));
    (commands, others)
}

/// One ship's captain for one activation.
#[derive(Clone, Copy)]
pub struct Captain<'a> {
    pub board: &'a Board,
    pub book: &'a Book,
    pub plan: &'a Plan,
    pub ship: &'a Ship,
    /// She failed her command test, and must keep from the enemy's side if she can.
    pub shy: bool,
}

impl<'a> Captain<'a> {
    fn plot(&self) -> Option<&'a Plot> {
        self.plan.plots.get(&self.ship.id)
    }

    /// Whether she opens her move with a tack.
    pub fn tacks(&self, helm: Helm) -> bool {
        let Some(hand) = helm.tack_hand() else { return false };
        let round = helm.tacked(hand, 0).berth;
        if self.board.in_the_way(self.ship.id, round).is_some()
            || self.board.terms.terrain.is_ashore(round)
        {
            return false;
        }
        if let Some(plot) = self.plot().filter(|plot| plot.has_steps()) {
            return plot.tack;
        }
        let hoped =
            if self.plot().is_some_and(|plot| plot.goal.is_some()) { Mp::MAX } else { LIKELY_TACK };
        let goal = self.goal();
        let ((danger, tacking), _) = self.best(helm.tacked(hand, hoped), &goal);
        // Missing stays is a risk worth more than a hex.
        (danger, tacking + HEX * 3 / 2) < self.best(helm, &goal).0
    }

    /// Whether she could turn out of irons, if she made the roll.
    pub fn has_room_to_pay_off(&self, helm: Helm) -> bool {
        self.steer(helm.paying_off()).0.end != helm.berth
    }

    /// The rest of her move, and how it differs from her plot.
    pub fn steer(&self, helm: Helm) -> (Move, Option<Change>) {
        if helm.way == Way::Entering {
            return (self.stand_in(helm), None);
        }
        let Some(plot) = self.plot().filter(|plot| plot.has_steps()) else {
            return (self.best(helm, &self.goal()).1, None);
        };
        // Steps that were meant for after a tack make no sense if she has not come round.
        let steps = if plot.tack && helm.berth == self.ship.berth { &[] } else { &plot.steps[..] };
        let whole = helm.follow(steps);
        if helm.wastes_paying_off(whole.end) {
            return (self.best(helm, &self.goal()).1, None);
        }
        let wanted = short_of_land(self.board, helm, &whole);
        if wanted.steps != whole.steps && self.danger(wanted.end) == 0 {
            return (wanted, Some(Change::Land));
        }
        let cut =
            !wanted.steps.starts_with(steps) && self.board.terms.sheets.contains(wanted.end.bow);
        let too_bold =
            helm.berths(&wanted.steps).into_iter().skip(1).any(|berth| self.is_too_bold(berth));
        let change = match self.board.in_the_way(self.ship.id, wanted.end) {
            _ if too_bold => Some(Change::StoppedShort),
            _ if plot.regardless => None,
            Some(other) => Some(Change::HexTaken(other)),
            None => (!self.board.terms.sheets.contains(wanted.end.bow)).then_some(Change::Edge),
        };
        if change.is_none() {
            let (made, plotted) = (hexes_made(&wanted.steps), hexes_made(steps));
            return (wanted, cut.then_some(Change::Cut { made, plotted }));
        }
        let ((danger, _), nearest) =
            self.best(helm, &near(wanted.end.bow, Some(wanted.end.heading)));
        // With nothing better to be had, the plot stands.
        if danger >= self.danger(wanted.end).max(too_bold.into()) {
            (wanted, None)
        } else {
            (nearest, change)
        }
    }

    /// The sail that she should be under next turn.
    pub fn sail(&self) -> Sail {
        let Self { board, book, plan, ship, .. } = *self;
        let wanted = match book[ship.id].sail {
            SailOrder::Short => return Sail::Short,
            SailOrder::Plain => false,
            SailOrder::Full => true,
            SailOrder::FullUntilContact => {
                board.enemy_distance(book.fleet, ship.berth)
                    > board.tables.plotted.shorten_sail_within
            }
        };
        let waits = || match book[ship.id].conduct {
            Conduct::Parallel(range) => {
                line::parallel(board, book, ship, range).is_some_and(|it| it.is_reached(ship.berth))
            }
            _ => book.formation_of(ship.id).is_some_and(|it| it.must_wait(board, plan, ship.id)),
        };
        if wanted && board.can_carry_full_sail(ship) && !waits() { Sail::Full } else { Sail::Plain }
    }

    fn goal(&self) -> Goal<'a> {
        let Self { board, book, plan, ship, .. } = *self;
        if let Some((hex, heading)) = self.plot().and_then(|plot| plot.goal) {
            return near(hex, heading);
        }
        let grapple = self.plot().and_then(|plot| plot.grapple);
        if let Some(target) = grapple.filter(|&target| board[target].is_on_map() && !self.shy) {
            return tactics::alongside(board, &board[target]);
        }
        // A tactic that has nothing to work on gives way to a plain fight.
        let or_engage = |goal: Option<Goal<'a>>, range| {
            goal.unwrap_or_else(|| tactics::engage(board, book, ship, range))
        };
        let goal = match (book[ship.id].conduct, book.formation_of(ship.id)) {
            (conduct, _) if conduct.attacks() && ship.anchored => tactics::swing(board, ship),
            (Conduct::Engage(range), _) => {
                or_engage(book.passing.and_then(|pass| pass.goal(board, book, ship)), range)
            }
            (Conduct::Attack(third, range), _) => {
                or_engage(attacks::attack(board, book, ship, third, range), range)
            }
            (Conduct::Break { at, axis }, _) => {
                or_engage(attacks::break_line(board, book, ship, at, axis), CLOSE_ACTION)
            }
            (Conduct::Rake(enemy), _) => {
                or_engage(attacks::rake(board, book, ship, enemy), CLOSE_ACTION)
            }
            (Conduct::Double(enemy), _) => {
                or_engage(attacks::double(board, book, ship, enemy), CLOSE_ACTION)
            }
            (Conduct::Cover(friend), _) => {
                or_engage(attacks::cover(board, book, ship, friend), CLOSE_ACTION)
            }
            (Conduct::Parallel(range), _) => {
                let station = line::parallel(board, book, ship, range);
                or_engage(station.map(|it| it.goal(board.wind, ship.berth)), range)
            }
            (Conduct::KeepAway(range), _) => tactics::keep_away(board, ship, range),
            (Conduct::Withdraw { off_the_map: true }, _) => {
                return tactics::withdraw(board, ship, true);
            }
            (Conduct::Withdraw { .. }, _) => tactics::withdraw(board, ship, false),
            (Conduct::KeepStation | Conduct::WeatherGauge, Some(formation))
                if Way::of(board, ship) != Way::Anchored =>
            {
                formation.goal(board, plan, ship.id)
            }
            (Conduct::KeepStation | Conduct::WeatherGauge, _) => {
                near(ship.berth.bow, Some(ship.berth.heading))
            }
        };
        if ship.anchored {
            return goal;
        }
        // Too near the edge, there may be no room left to turn in.
        let cramped =
            move |end: Berth| (3 - sea_room(board, end.bow, end.heading)).max(0) * 5 * HEX;
        Box::new(move |end| goal(end) + cramped(end))
    }
}

fn near<'a>(hex: Hex, heading: Option<Direction>) -> Goal<'a> {
    let turns =
        move |end: Berth| heading.map_or(0, |heading| Cost::from(heading.apart(end.heading)));
    Box::new(move |end| Cost::from(end.bow.distance(hex)) * 4 * HEX + turns(end) * 5 * HEX)
}

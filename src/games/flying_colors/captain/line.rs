//! Fighting as a line against a line: on a parallel course, or passing on the opposite one.

use serde::{Deserialize, Serialize};

use super::formation::SPACING;
use super::passage::{self, Cost, HEX};
use super::tactics::{bound_for, is_open_water, pace};
use super::{Goal, commonest_heading};
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::book::{Book, Conduct};
use crate::games::flying_colors::helm::speed;
use crate::games::flying_colors::hex::{Berth, Direction, Hand, Hex, Hexes};
use crate::games::flying_colors::ship::{FleetId, Ship};
use crate::games::flying_colors::wind::{Attitude, Wind};

/// A ship this far to one side still counts as in the line.
const ASTRAY: i32 = 2;
/// Fewer ships than this fight singly, and do not pass as a line.
const LEAST_COLUMN: usize = 3;
/// A ship that passes a line keeps her range from so many of its nearest ships.
const IN_VIEW: usize = 5;
/// How far ahead a captain looks along the row of hexes that he is making for.
const LOOK_AHEAD: i32 = 4;
/// About what it takes to come round to the opposite heading.
const TURNS_TO_GO_ABOUT: i32 = 3;
/// A column to leeward waits for an enemy this far ahead to come down to it.
const TIME_IN_HAND: i32 = 20;

/// How far `hex` is to starboard of the row that runs through the origin on `heading`.
pub fn aside(heading: Direction, hex: Hex) -> i32 {
    heading.step().cross(hex)
}

/// How far ahead of the origin `hex` is on `heading`, in half hexes.
fn onward(heading: Direction, hex: Hex) -> i32 {
    heading.step().dot(hex)
}

/// The hex in that row which is as far on as that, or half a hex short.
pub fn hex_at(heading: Direction, row: i32, onward: i32) -> Hex {
    let ahead = (onward - row).div_euclid(2);
    Hex::ORIGIN.toward(heading.turned(1), row as i16).toward(heading, ahead as i16)
}

/// The row of hexes that most of some ships lie along.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// The way along the row that they are making.
    pub heading: Direction,
    /// As [`aside`] measures it.
    pub row: i32,
    /// Two in three lie in the row and head along it, or within a hexside.
    is_orderly: bool,
    /// The last ship and the first, as [`onward`] measures them.
    ends: (i32, i32),
}

impl Line {
    pub fn of(berths: &[Berth]) -> Option<Self> {
        let fit = |heading: Direction| {
            let row = median(berths.iter().map(|it| aside(heading, it.bow)))?;
            let weight = |it: &Berth| {
                let nearness = (ASTRAY + 2 - (aside(heading, it.bow) - row).abs()).max(0);
                nearness * [4, 3, 1, 1][usize::from(it.heading.apart(heading))]
            };
            Some((berths.iter().map(weight).sum::<i32>(), heading, row))
        };
        let (_, heading, row) = Direction::ALL.into_iter().filter_map(fit).max()?;
        let members = berths.iter().filter(|it| {
            (aside(heading, it.bow) - row).abs() <= ASTRAY && it.heading.apart(heading) <= 1
        });
        let places = berths.iter().map(|it| onward(heading, it.bow));
        Some(Self {
            heading,
            row,
            is_orderly: 3 * members.count() >= 2 * berths.len(),
            ends: (places.clone().min()?, places.max()?),
        })
    }

    /// The line that these ships sail in, if they keep one and most have way on them.
    fn sailed_by(board: &Board, ships: &[&Ship]) -> Option<Self> {
        let moving = ships.iter().filter(|ship| pace(board, ship) > 0).count();
        let berths: Vec<Berth> = ships.iter().map(|ship| bound_for(board, ship)).collect();
        Self::of(&berths).filter(|line| line.is_orderly && 2 * moving > ships.len())
    }

    fn middle(&self) -> i32 {
        (self.ends.0 + self.ends.1) / 2
    }
}

fn median(values: impl Iterator<Item = i32>) -> Option<i32> {
    let mut values: Vec<i32> = values.collect();
    let middle = values.len() / 2;
    (!values.is_empty()).then(|| *values.select_nth_unstable(middle).1)
}

/// A place to be at the end of this turn, which moves on with the ship or line that it is kept on.
#[derive(Clone, Copy, Debug)]
pub struct Station {
    pub hex: Hex,
    pub heading: Direction,
    /// Hexes a turn.
    pub pace: i16,
}

impl Station {
    /// How far it comes on while a ship turns about, and a little more.
    fn meeting(self) -> i32 {
        TURNS_TO_GO_ABOUT * (i32::from(self.pace) + 1)
    }

    /// The goal of a ship at `berth`. If she is ahead of the station she waits for it in its row,
    /// and if far ahead she first goes back to meet it.
    pub fn goal<'a>(self, wind: Wind, berth: Berth) -> Goal<'a> {
        let back = self.heading.opposite();
        let is_going_back = berth.heading.apart(back) <= 1;
        let far = self.meeting() + if is_going_back { LOOK_AHEAD } else { 2 * LOOK_AHEAD };
        let goes_back = onward(self.heading, berth.bow - self.hex) > 2 * far
            && wind.attitude(back) != Attitude::InIrons;
        let meeting = self.hex.toward(self.heading, self.meeting() as i16);
        let station = if goes_back { Self { hex: meeting, heading: back, pace: 0 } } else { self };
        Box::new(move |end| station.cost(wind, end))
    }

    /// She is in its row and up with it, so under full sail she would run past.
    pub fn is_reached(self, berth: Berth) -> bool {
        let way = berth.bow - self.hex;
        berth.heading == self.heading
            && onward(self.heading, way) > 0
            && aside(self.heading, way).abs() <= ASTRAY
    }

    fn cost(self, wind: Wind, end: Berth) -> Cost {
        let Self { hex, heading, .. } = self;
        let ahead = onward(heading, end.bow - hex) / 2;
        let mark = hex.toward(heading, (ahead.max(0) + LOOK_AHEAD) as i16);
        // From well to leeward, the way to the row is on the other tack.
        let to_row = aside(heading, hex - end.bow);
        let is_beating_up = to_row.abs() >= ASTRAY
            && takes_a_tack(wind, heading, to_row)
            && wind.attitude(end.heading) == Attitude::Beating;
        // Turning about takes her out of the row, which must not put her off.
        let must_go_about = end.heading.apart(heading) >= 2 && !is_beating_up;
        let turning = if must_go_about { passage::turning(wind, end.heading, heading) } else { 0 };
        passage::time(wind, end, mark, heading)
            + 4 * turning
            + ahead.abs() * HEX / 2
            + to_row.abs() * 2 * HEX
    }
}

/// Her place in a line abreast of the enemy's, on his heading and `range` off. `None` if he has
/// no line under way, or there is no water for hers.
pub fn parallel(board: &Board, book: &Book, ship: &Ship, range: Hexes) -> Option<Station> {
    let enemies: Vec<&Ship> = board.in_sight(book.fleet.enemy()).collect();
    let theirs = Line::sailed_by(board, &enemies)?;
    let heading = theirs.heading;
    let with_her = |it: &&Ship| {
        it.id == ship.id || (book[it.id].conduct == Conduct::Parallel(range) && pace(board, it) > 0)
    };
    let ours: Vec<&Ship> = board.manned(book.fleet).filter(with_her).collect();
    let place = |it: &Ship| (onward(heading, bound_for(board, it).bow), it.id);
    let own = place(ship);
    let places: Vec<_> = ours.iter().map(|it| place(it)).collect();
    let ahead_of_her = places.iter().filter(|&&it| it > own).count() as i32;
    // The shorter line may lie anywhere along the longer.
    let half = SPACING * (ours.len() as i32 - 1);
    let play = (half - (theirs.ends.1 - theirs.ends.0) / 2).abs();
    let middle = places.iter().map(|it| it.0).sum::<i32>() / ours.len().max(1) as i32;
    let middle = middle.clamp(theirs.middle() - play, theirs.middle() + play);
    let rows = ours.iter().map(|it| aside(heading, it.berth.bow) - theirs.row);
    let side = side_of(rows.sum(), board.wind.windward(heading));
    let wanted = theirs.row + i32::from(side.sign()) * i32::from(range);
    let now = aside(heading, ship.berth.bow);
    let is_near_enough =
        (wanted - now).abs() == 1 && takes_a_tack(board.wind, heading, wanted - now);
    let row = if is_near_enough { now } else { wanted };
    let hex = hex_at(heading, row, middle + half - 2 * SPACING * ahead_of_her);
    let pace = median(enemies.iter().map(|it| pace(board, it).into()))? as i16;
    let station = Station { hex, heading, pace };
    let can_lie = is_open_water(board, hex_at(heading, row, own.0))
        && board.wind.attitude(heading) != Attitude::InIrons;
    can_lie.then_some(station)
}

/// Whether a ship on `heading` has to tack to get so far to starboard.
fn takes_a_tack(wind: Wind, heading: Direction, aside: i32) -> bool {
    wind.attitude(heading) == Attitude::Beating
        && wind.windward(heading).is_some_and(|hand| aside * i32::from(hand.sign()) > 0)
}

/// The side that something lies on, if it is so far to starboard. If it lies on neither, the one
/// that is `preferred`, or else starboard.
pub fn side_of(aside: i32, preferred: Option<Hand>) -> Hand {
    match aside {
        0 => preferred.unwrap_or(Hand::Starboard),
        1.. => Hand::Starboard,
        _ => Hand::Port,
    }
}

/// A column that was told to engage one that meets it head on. It keeps its line and passes down
/// the enemy's, and each ship turns to fight only when she has cleared his last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passing {
    heading: Direction,
    /// The way that it keeps from the enemy's row.
    side: Hand,
}

impl Passing {
    /// The pass that the fleet goes on with or begins now, if any.
    pub fn review(board: &Board, book: &Book) -> Option<Self> {
        let ours: Vec<&Ship> =
            board.in_sight(book.fleet).filter(|it| Self::range(book, it).is_some()).collect();
        let range = i32::from(Self::range(book, ours.first()?)?);
        let enemies: Vec<&Ship> = board.in_sight(book.fleet.enemy()).collect();
        let pass = book.passing.or_else(|| Self::begin(board, &ours, &enemies, range))?;
        let heading = pass.heading;
        let leader = ours.iter().map(|it| it.berth.bow).max_by_key(|&it| onward(heading, it))?;
        let (row, last) = pass.oncoming(board, book.fleet, leader)?;
        let gap = (aside(heading, leader) - row).abs();
        let first = enemies.iter().map(|it| onward(heading, it.berth.bow)).min()?;
        let places = || ours.iter().map(|it| onward(heading, it.berth.bow));
        let comes_down = commonest_heading(board, board.fighting(book.fleet.enemy()))
            == heading.turned(2 * pass.side.sign());
        let will_meet = !takes_a_tack(board.wind, heading, -i32::from(pass.side.sign()))
            || gap <= range + ASTRAY
            || comes_down
            || first - places().max()? > 2 * TIME_IN_HAND;
        (will_meet && places().min()? < last).then_some(pass)
    }

    /// A ship with a target makes for her instead.
    fn range(book: &Book, ship: &Ship) -> Option<Hexes> {
        match book[ship.id].conduct {
            Conduct::Engage(range) if book[ship.id].target.is_none() => Some(range),
            _ => None,
        }
    }

    fn begin(board: &Board, ours: &[&Ship], enemies: &[&Ship], range: i32) -> Option<Self> {
        if ours.len().min(enemies.len()) < LEAST_COLUMN {
            return None;
        }
        let (own, theirs) = (Line::sailed_by(board, ours)?, Line::sailed_by(board, enemies)?);
        // Seen from the opposite heading, every measure changes its sign.
        let (gap, to_go) = (own.row + theirs.row, -theirs.middle() - own.middle());
        let meets = theirs.heading == own.heading.opposite()
            && to_go > 0
            && gap.abs() - range <= ASTRAY + to_go / 4;
        // Dead ahead of each other, both keep to starboard, unless that would take a tack.
        let is_beating = |heading| board.wind.attitude(heading) == Attitude::Beating;
        let beating = [own.heading, theirs.heading].into_iter().find(|&it| is_beating(it));
        let easy_way = beating.and_then(|it| board.wind.windward(it)).map(Hand::other);
        meets.then_some(Self { heading: own.heading, side: side_of(gap, easy_way) })
    }

    /// Of the enemies that are coming on, the row of those that are nearest to `bow`, and the
    /// place of the last. `None` once most have stopped or turned.
    fn oncoming(self, board: &Board, fleet: FleetId, bow: Hex) -> Option<(i32, i32)> {
        let enemies = board.in_sight(fleet.enemy());
        let comes_on =
            |it: &&Ship| it.berth.heading.apart(self.heading) >= 2 && pace(board, it) > 0;
        let mut bows: Vec<Hex> = enemies.clone().filter(comes_on).map(|it| it.berth.bow).collect();
        bows.sort_unstable_by_key(|&it| (onward(self.heading, it - bow).abs(), it));
        let row = median(bows.iter().take(IN_VIEW).map(|&it| aside(self.heading, it)))?;
        let last = bows.iter().map(|&bow| onward(self.heading, bow)).max()?;
        let can_sail = board.wind.attitude(self.heading) != Attitude::InIrons;
        (can_sail && 2 * bows.len() >= enemies.count()).then_some((row, last))
    }

    /// Whether she has yet to pass the enemy's last ship.
    pub fn includes(self, board: &Board, book: &Book, ship: &Ship) -> bool {
        self.station(board, book, ship).is_some()
    }

    fn station(self, board: &Board, book: &Book, ship: &Ship) -> Option<Station> {
        let (heading, range) = (self.heading, Self::range(book, ship)?);
        let (theirs, last) = self.oncoming(board, book.fleet, ship.berth.bow)?;
        let (own, place) = (aside(heading, ship.berth.bow), onward(heading, ship.berth.bow));
        let wanted = theirs + i32::from(self.side.sign()) * i32::from(range);
        // A tack would throw the line into disorder, so the ships to windward choose the range.
        let needs_tack = takes_a_tack(board.wind, heading, wanted - own);
        let here = hex_at(heading, if needs_tack { own } else { wanted }, place);
        let pace = speed(board, ship, heading).into();
        let hex = here.toward(heading, pace);
        (place < last && is_open_water(board, hex)).then_some(Station { hex, heading, pace })
    }

    pub fn goal<'a>(self, board: &'a Board, book: &Book, ship: &Ship) -> Option<Goal<'a>> {
        Some(self.station(board, book, ship)?.goal(board.wind, ship.berth))
    }
}

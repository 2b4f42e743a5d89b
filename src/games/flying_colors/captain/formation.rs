//! Ships that keep station on each other: in line ahead, or all steering one heading together.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::passage::{self, Cost, HEX};
use super::{Goal, commonest_heading, gauge, sea_room};
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::helm::{Way, speed};
use crate::games::flying_colors::hex::{Berth, Direction, Hex};
use crate::games::flying_colors::orders::Plan;
use crate::games::flying_colors::ship::{FleetId, Ship, ShipId};
use crate::games::flying_colors::wind::Attitude;

/// From bow to bow, which leaves one hex clear between ships of the line.
pub const SPACING: i32 = 3;
/// Nobody waits for a ship that is further than this from her station.
const STRAGGLER: i32 = 12;

/// Ships that keep station on each other.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Formation {
    /// In a line, the leader first.
    pub ships: Vec<ShipId>,
    pub heading: Direction,
    shape: Shape,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Shape {
    /// The hexes that the leader has sailed through, ending with her own.
    Line { track: Vec<Hex> },
    /// Where each ship was when the signal was made.
    Together { origins: Vec<(ShipId, Hex)> },
}

/// Why a formation had to leave its heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hindrance {
    Wind,
    SeaRoom,
}

fn straight_track(leader: Hex, heading: Direction, ships: usize) -> Vec<Hex> {
    (0..=track_length(ships) as i16).rev().map(|astern| leader.toward(heading, -astern)).collect()
}

fn track_length(ships: usize) -> usize {
    (SPACING as usize + 1) * ships + STRAGGLER as usize
}

/// How far along the track a ship is, and how far off it.
fn along(track: &[Hex], bow: Hex) -> (i32, i32) {
    let nearest = track.iter().enumerate().rev().min_by_key(|(_, hex)| hex.distance(bow));
    nearest.map_or((0, 0), |(place, hex)| (place as i32, hex.distance(bow).into()))
}

/// The way that the track leaves its hex at `place`.
fn onward(track: &[Hex], place: usize, last: Direction) -> Direction {
    let next = track.get(place + 1).map(|&next| next - track[place]);
    Direction::ALL.into_iter().find(|direction| Some(direction.step()) == next).unwrap_or(last)
}

/// What it costs to end a move with this `progress`. With no station, the further the better.
fn off_station(station: Option<i32>, progress: i32) -> Cost {
    match station {
        Some(station) if progress > station => (progress - station) * HEX * 3 / 2,
        Some(station) => (station - progress) * HEX,
        None => -progress * HEX,
    }
}

impl Formation {
    /// The lines that a fleet starts in: each ship follows a friend close ahead on her own heading.
    pub fn as_deployed(board: &Board, fleet: FleetId) -> Vec<Self> {
        let mut ships: Vec<_> = board.in_service(fleet).collect();
        ships.sort_by_key(|ship| Reverse(ship.berth.bow.dot(ship.berth.heading.step())));
        let mut lines: Vec<Vec<ShipId>> = Vec::new();
        for ship in ships {
            let leads_her = |last: &ShipId| {
                (1..=5).any(|hexes| {
                    Berth { long: board[*last].berth.long, ..ship.berth.ahead(hexes) }
                        == board[*last].berth
                })
            };
            match lines.iter_mut().find(|line| line.last().is_some_and(leads_her)) {
                Some(line) => line.push(ship.id),
                None => lines.push(vec![ship.id]),
            }
        }
        let line = |ships: Vec<ShipId>| {
            let Berth { bow, heading, .. } = board[ships[0]].berth;
            Self {
                shape: Shape::Line { track: straight_track(bow, heading, ships.len()) },
                ships,
                heading,
            }
        };
        lines.into_iter().map(line).collect()
    }

    pub fn together(board: &Board, ships: Vec<ShipId>, heading: Direction) -> Self {
        let origins = ships.iter().map(|&ship| (ship, board[ship].berth.bow)).collect();
        Self { ships, heading, shape: Shape::Together { origins } }
    }

    /// A new line on the commonest heading, behind whichever ship the rest can soonest follow.
    pub fn line(board: &Board, ships: &[ShipId]) -> Self {
        let heading = commonest_heading(board, ships.iter().map(|&ship| &board[ship]));
        let behind = |&leader: &ShipId| {
            let track = straight_track(board[leader].berth.bow, heading, ships.len());
            let joining = |&ship: &ShipId| {
                let each = track
                    .iter()
                    .rev()
                    .zip(0..)
                    .filter(|(hex, _)| board.terms.sheets.contains(**hex));
                let time = |(&hex, astern)| {
                    2 * passage::time(board.wind, board[ship].berth, hex, heading) + astern * HEX
                };
                (ship != leader, each.map(time).min().unwrap_or(0), ship)
            };
            let mut order: Vec<_> = ships.iter().map(joining).collect();
            order.sort();
            let unfit = Way::of(board, &board[leader]) == Way::Held;
            let total: Cost = order.iter().map(|&(_, time, _)| time).sum();
            let ships = order.into_iter().map(|(.., ship)| ship).collect();
            ((unfit, total), Self { ships, heading, shape: Shape::Line { track } })
        };
        let best = ships.iter().map(behind).min_by_key(|&(cost, _)| cost);
        best.map_or_else(|| Self::together(board, Vec::new(), heading), |(_, line)| line)
    }

    pub fn is_line(&self) -> bool {
        matches!(self.shape, Shape::Line { .. })
    }

    /// These ships of the formation, as one of their own.
    pub fn part(&self, ships: &[ShipId]) -> Self {
        Self {
            ships: self.ships.iter().copied().filter(|ship| ships.contains(ship)).collect(),
            ..self.clone()
        }
    }

    /// This line with more ships. Its next review gives each her place.
    pub fn joined_by(&self, ships: &[ShipId]) -> Self {
        let mut line = self.clone();
        line.ships.extend(ships.iter().filter(|ship| !self.ships.contains(ship)));
        line
    }

    /// Keeps its shape when these ships are all moved by `way`.
    pub fn shift(&mut self, moved: &[ShipId], way: Hex) {
        match &mut self.shape {
            Shape::Line { track } if self.ships.first().is_some_and(|it| moved.contains(it)) => {
                track.iter_mut().for_each(|hex| *hex = *hex + way);
            }
            Shape::Line { .. } => {}
            Shape::Together { origins } => {
                let origins = origins.iter_mut().filter(|(ship, _)| moved.contains(ship));
                origins.for_each(|(_, hex)| *hex = *hex + way);
            }
        }
    }

    /// Ships follow in the order in which they lie, so one that has been passed gives up her place.
    fn close_up(&mut self, board: &Board) {
        let Some(leader) = self.leader(board) else { return };
        let mut ships = self.ships.clone();
        ships.sort_by_cached_key(|&ship| {
            (ship != leader, -self.progress(ship, board[ship].berth.bow))
        });
        self.ships = ships;
    }

    /// Those that can keep station: the rest are passed by.
    fn under_way(&self, board: &Board) -> Vec<ShipId> {
        let able = |&ship: &ShipId| {
            let ship = &board[ship];
            let way = Way::of(board, ship);
            // If the wind has headed the whole formation, it is about to take another heading.
            let can_follow =
                speed(board, ship, self.heading) > 0 || ship.berth.heading == self.heading;
            ship.is_manned() && (way == Way::Sailing || (way == Way::InIrons && can_follow))
        };
        self.ships.iter().copied().filter(able).collect()
    }

    pub fn leader(&self, board: &Board) -> Option<ShipId> {
        self.under_way(board).first().copied().filter(|_| self.is_line())
    }

    /// How many hexes the last ship of a line has to sail before she is where the leader is.
    pub fn length(&self, board: &Board) -> i32 {
        SPACING * (self.under_way(board).len() as i32 - 1).max(0)
    }

    /// Takes the heading that gains or keeps the weather gauge, unless some have moved on the old.
    pub fn work_to_windward(&mut self, board: &Board, fleet: FleetId) {
        let ships: Vec<&Ship> = self.under_way(board).iter().map(|&ship| &board[ship]).collect();
        let heading = gauge::heading(board, fleet, &ships, self.heading);
        let is_new = |&it: &Direction| it != self.heading && ships.iter().all(|ship| !ship.moved);
        if let Some(heading) = heading.filter(is_new) {
            *self = Self::together(board, self.ships.clone(), heading);
        }
    }

    /// Makes the formation fit the wind, the map and its leader as a turn begins.
    pub fn review(&mut self, board: &Board) -> Option<Hindrance> {
        let ships = self.under_way(board);
        let leader = &board[*ships.first()?];
        if let Shape::Line { track } = &mut self.shape {
            // She may be new to the lead, or have drifted.
            let (place, _) = along(track, leader.berth.bow);
            track.truncate(place as usize + 1);
            let astray = leader.berth.bow - track.last().copied().unwrap_or(leader.berth.bow);
            track.iter_mut().for_each(|hex| *hex = *hex + astray);
        }
        self.close_up(board);
        let foremost = if self.is_line() { &ships[..1] } else { &ships[..] };
        let spare_room = |heading: Direction| {
            let room = |&ship: &ShipId| {
                let needed = i32::from(speed(board, &board[ship], heading)) + 2;
                sea_room(board, board[ship].berth.bow, heading) - needed
            };
            foremost.iter().map(room).min().unwrap_or(0)
        };
        let aback = |heading: Direction| board.wind.attitude(heading) == Attitude::InIrons;
        let hindrance = match self.heading {
            heading if aback(heading) => Hindrance::Wind,
            heading if spare_room(heading) < 0 => Hindrance::SeaRoom,
            _ => return None,
        };
        let toward_enemy =
            |heading| board.enemy_distance(leader.holder(), leader.berth.shifted(heading, 3));
        let choices = Direction::ALL.into_iter().filter(|&heading| !aback(heading));
        let turning = |heading| passage::turning(board.wind, self.heading, heading);
        let heading =
            choices.min_by_key(|&it| (-spare_room(it).min(4), turning(it), toward_enemy(it)))?;
        if heading == self.heading {
            return None;
        }
        // A line that lies along the wind cannot follow its leader, so it keeps its shape by
        // turning as one.
        if self.is_line() && hindrance == Hindrance::SeaRoom {
            self.heading = heading;
        } else {
            *self = Self::together(board, self.ships.clone(), heading);
        }
        Some(hindrance)
    }

    /// Lays the leader's move down as track. The line takes her heading if she was `steered` by
    /// hand.
    pub fn leader_moved(&mut self, board: &Board, wake: &[Berth], steered: bool) {
        let Shape::Line { track } = &mut self.shape else { return };
        track.extend(wake.iter().map(|berth| berth.bow));
        track.dedup();
        track.drain(..track.len().saturating_sub(track_length(self.ships.len())));
        if let Some(end) = wake
            .last()
            .filter(|end| steered && board.wind.attitude(end.heading) != Attitude::InIrons)
        {
            self.heading = end.heading;
        }
    }

    /// How far a ship has come: along the track, or since the signal.
    fn progress(&self, ship: ShipId, bow: Hex) -> i32 {
        match &self.shape {
            Shape::Line { track } => {
                let (place, off) = along(track, bow);
                place - off
            }
            Shape::Together { .. } => (bow - self.origin(ship, bow)).dot(self.heading.step()) / 2,
        }
    }

    fn origin(&self, ship: ShipId, otherwise: Hex) -> Hex {
        let Shape::Together { origins } = &self.shape else { return otherwise };
        origins.iter().find(|&&(id, _)| id == ship).map_or(otherwise, |&(_, origin)| origin)
    }

    /// The progress at which `ship` should end this turn: behind the ship ahead, and no further on
    /// than those that she must wait for can keep up with. `None` if she may go as far as she can.
    fn station(&self, board: &Board, plan: &Plan, ship: ShipId) -> Option<i32> {
        let ships = self.under_way(board);
        let mine = ships.iter().position(|&it| it == ship)?;
        let gap = if self.is_line() { SPACING } else { 0 };
        // Where each would put the leader, if she were in station at the end of her best move.
        let pace = |(place, &other): (usize, &ShipId)| {
            let it = &board[other];
            let heading = if self.is_line() { it.berth.heading } else { self.heading };
            let to_come = if it.moved { 0 } else { speed(board, it, heading).into() };
            self.progress(other, it.berth.bow) + to_come + gap * place as i32
        };
        let own = pace((mine, &ship));
        let steered = |other: &ShipId| plan.plots.get(other).is_some_and(|plot| plot.steers());
        let counts = |&(place, other): &(usize, &ShipId)| {
            place != mine && (!steered(other) || (gap > 0 && place == 0))
        };
        let paces = ships.iter().enumerate().filter(counts).map(|other| (other.0, pace(other)));
        let binding =
            paces.filter(|&(place, pace)| (gap > 0 && place == 0) || pace > own - STRAGGLER);
        binding.map(|(_, pace)| pace - gap * mine as i32).min()
    }

    /// She is so far ahead of another that she must keep to plain sail, where she can back sails.
    pub fn must_wait(&self, board: &Board, plan: &Plan, ship: ShipId) -> bool {
        let ahead = |station| self.progress(ship, board[ship].berth.bow) - station;
        self.station(board, plan, ship).is_some_and(|station| ahead(station) >= SPACING)
    }

    pub fn goal<'a>(&'a self, board: &'a Board, plan: &Plan, ship: ShipId) -> Goal<'a> {
        let station = self.station(board, plan, ship);
        match &self.shape {
            Shape::Line { track } if station.is_some() && self.leader(board) != Some(ship) => {
                self.following(board, ship, &self.laid_ahead(board, track), station)
            }
            _ => self.standing_on(board, ship, station),
        }
    }

    /// The goal of a ship that follows her leader's `track`.
    fn following<'a>(
        &self,
        board: &'a Board,
        ship: ShipId,
        track: &[Hex],
        station: Option<i32>,
    ) -> Goal<'a> {
        let here = along(track, board[ship].berth.bow).0 as usize;
        let nearby =
            here.saturating_sub(STRAGGLER as usize)..track.len().min(here + 2 * STRAGGLER as usize);
        let way_at = |place: usize| onward(track, place, self.heading);
        // A ship ahead that lies across the track needs the hex astern of her to swing back into.
        let ahead = self.under_way(board).into_iter().take_while(|&it| it != ship);
        let astern = |it: Berth| it.bow.toward(way_at(along(track, it.bow).0 as usize), -1);
        let kept_clear: Vec<Hex> =
            ahead.map(|it| board[it].berth).filter(|it| it.long).map(astern).collect();
        // At a corner she is on the track whether or not she has turned yet.
        let joint = |place: usize| {
            let ways = [place, place.saturating_sub(1)].map(way_at);
            (track[place], ways, off_station(station, place as i32))
        };
        let joints: Vec<_> = nearby.map(joint).collect();
        Box::new(move |end| {
            let crowding = if kept_clear.iter().any(|&hex| end.covers(hex)) { 8 * HEX } else { 0 };
            let joining_at = |&(hex, [onward, inward], off): &(Hex, [Direction; 2], Cost)| {
                let time = |way| passage::time(board.wind, end, hex, way);
                let turning_later = if inward == onward { Cost::MAX } else { time(inward) + 1 };
                let astray = if end.bow == hex { 0 } else { 2 * HEX };
                2 * time(onward).min(turning_later) + astray + off
            };
            joints.iter().map(joining_at).min().unwrap_or(0) + crowding
        })
    }

    /// The goal of a ship that steers the formation's heading for herself.
    fn standing_on<'a>(&'a self, board: &'a Board, ship: ShipId, station: Option<i32>) -> Goal<'a> {
        let (start, ahead) = (board[ship].berth.bow, self.heading.step());
        let (origin, so_far) = (self.origin(ship, start), self.progress(ship, start));
        Box::new(move |end| {
            let made = (end.bow - start).dot(ahead) / 2;
            let aside = ahead.cross(end.bow - origin).abs();
            8 * passage::turning(board.wind, end.heading, self.heading)
                + off_station(station, so_far + made)
                + 2 * HEX * aside
        })
    }

    /// The track, carried on the way that the leader will go.
    fn laid_ahead(&self, board: &Board, track: &[Hex]) -> Vec<Hex> {
        let end = track.last().copied().unwrap_or(Hex::ORIGIN);
        let ahead = (1..=STRAGGLER as i16).map(|hexes| end.toward(self.heading, hexes));
        track
            .iter()
            .copied()
            .chain(ahead.take_while(|&hex| board.terms.sheets.contains(hex)))
            .collect()
    }
}

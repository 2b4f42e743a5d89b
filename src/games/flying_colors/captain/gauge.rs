//! Gaining the weather gauge: the heading on which some ships work to windward together.

use super::passage::{self, Cost, HEX};
use super::tactics::pace;
use super::{commonest_heading, sea_room};
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::helm::speed;
use crate::games::flying_colors::hex::{Berth, Direction, Hex, Hexes};
use crate::games::flying_colors::ship::{FleetId, Ship};
use crate::games::flying_colors::wind::Attitude;

/// They make for a place this far to windward of the middle of the enemy's fleet.
const OFFING: i16 = 12;
/// On the way, and once there, they keep just beyond the usual range of fire.
const CLEARANCE: Hexes = 6;
/// With the enemy less far to leeward than this, neither fleet has the gauge.
const LEAST_LEAD: i32 = 4;

fn middle(ships: &[&Ship]) -> Option<Hex> {
    let mean = |of: fn(Hex) -> i16| {
        let sum: i32 = ships.iter().map(|ship| i32::from(of(ship.berth.bow))).sum();
        sum.checked_div(ships.len() as i32).map(|mean| mean as i16)
    };
    Some(Hex(mean(|hex| hex.0)?, mean(|hex| hex.1)?))
}

/// How far the enemy is to leeward of these ships, and how far to one side of dead to leeward.
fn lead(board: &Board, fleet: FleetId, ships: &[&Ship]) -> Option<(i32, i32)> {
    let enemies: Vec<&Ship> = board.in_sight(fleet.enemy()).collect();
    let (way, down) = (middle(&enemies)? - middle(ships)?, board.wind.toward.step());
    Some((down.dot(way) / 2, down.cross(way).abs()))
}

/// Whether these ships lie to windward of the enemy, within some 50 degrees of the wind's eye.
pub fn has_the_gauge(board: &Board, fleet: FleetId, ships: &[&Ship]) -> bool {
    lead(board, fleet, ships)
        .is_some_and(|(lead, aside)| lead >= LEAST_LEAD && 2 * aside <= 3 * lead)
}

/// The heading for ships that were steering `now`. `None` with no enemy in sight.
pub fn heading(
    board: &Board,
    fleet: FleetId,
    ships: &[&Ship],
    now: Direction,
) -> Option<Direction> {
    let wind = board.wind;
    let enemies: Vec<&Ship> = board.in_sight(fleet.enemy()).collect();
    let (from, post) = (middle(ships)?, middle(&enemies)?.toward(wind.toward, -OFFING));
    let theirs = commonest_heading(board, enemies.iter().copied().filter(|it| pace(board, it) > 0));
    let is_under_way = 2 * enemies.iter().filter(|it| pace(board, it) > 0).count() > enemies.len();
    // They take the enemy's heading only when well up, so as not to lose the gauge by turning.
    let (lead, aside) = lead(board, fleet, ships)?;
    let holds =
        is_under_way && has_the_gauge(board, fleet, ships) && (now == theirs || aside <= lead);
    let fastest =
        |heading| ships.iter().map(|it| speed(board, it, heading)).max().unwrap_or(0).into();
    let cost = |&heading: &Direction| {
        let start = Berth { bow: from, heading, long: false };
        let passage = match holds {
            true if heading == theirs => 0,
            _ => {
                passage::time(wind, start, start.ahead(3).bow, heading)
                    + passage::time_to(wind, start.ahead(3), post)
                    + Cost::from(start.ahead(fastest(heading)).distance_to(post)) * HEX
                    + if holds { 6 * HEX } else { 0 }
            }
        };
        let hazard = |ship: &&Ship| {
            let pace = speed(board, ship, heading);
            let next = ship.berth.shifted(heading, i16::from(pace) + 1);
            let too_near = CLEARANCE.saturating_sub(board.enemy_distance(fleet, next));
            let cramped =
                ship.is_on_map() && sea_room(board, ship.berth.bow, heading) < Cost::from(pace) + 2;
            Cost::from(too_near) * 4 * HEX + if cramped { 100 * HEX } else { 0 }
        };
        // Every turn, and above all a tack, puts them in some disorder.
        2 * passage::turning(wind, now, heading)
            + passage
            + ships.iter().map(hazard).max().unwrap_or(0)
    };
    let sailable = (0..6).map(|turn| now.turned(turn));
    sailable.filter(|&it| wind.attitude(it) != Attitude::InIrons).min_by_key(cost)
}

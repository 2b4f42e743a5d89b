//! Where a captain wants to be when he is told to engage, keep away or withdraw.

use super::passage::{self, Cost, HEX};
use super::{Goal, sea_room};
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::book::{Book, Conduct};
use crate::games::flying_colors::helm::{Helm, speed};
use crate::games::flying_colors::hex::{Berth, Hand, Hex, Hexes};
use crate::games::flying_colors::rules::gunnery::Arc;
use crate::games::flying_colors::ship::{Colours, Craft, Ship};
use crate::games::flying_colors::sight::{bearing, in_arc, is_ahead, on_keel_line};

/// A ship passes over an enemy that a friend has taken on only for one this much further off.
const DETOUR: Hexes = 2;
/// How far a boarder goes out of her way for a ship that has struck.
const PRIZE_REACH: Hexes = 3;
/// A captain minds showing his bow or stern to an enemy this near.
const RAKED_WITHIN: Hexes = 4;

/// The enemy that `ship` takes on. The closest pairs match first, one to one while enemies last.
fn opponent<'a>(board: &'a Board, book: &Book, ship: &Ship) -> Option<&'a Ship> {
    if let Some(target) = book[ship.id].target.filter(|&target| board[target].is_fighting()) {
        return Some(&board[target]);
    }
    let enemies = || board.fighting(book.fleet.enemy());
    let nearest = enemies().min_by_key(|enemy| enemy.berth.distance(ship.berth))?;
    let furthest = nearest.berth.distance(ship.berth) + DETOUR;
    let engaging =
        board.fighting(book.fleet).filter(|it| matches!(book[it.id].conduct, Conduct::Engage(_)));
    let berths: Vec<_> = enemies().map(|enemy| (enemy.berth, enemy.id)).collect();
    let mut pairs = Vec::with_capacity(8 * berths.len());
    for friend in engaging {
        let near = berths.iter().filter(|it| it.0.is_within(furthest, friend.berth));
        pairs.extend(near.map(|&(berth, enemy)| (friend.berth.distance(berth), friend.id, enemy)));
    }
    // One number sorts faster than three.
    pairs.sort_unstable_by_key(|&(distance, friend, enemy)| {
        u64::from(distance) << 32 | u64::from(friend.0) << 16 | u64::from(enemy.0)
    });
    let mut paired = vec![false; board.ships.len()];
    for (_, friend, enemy) in pairs {
        let places = [friend, enemy].map(|id| usize::from(id.0));
        if places.iter().all(|&place| !paired[place]) {
            if friend == ship.id {
                return Some(&board[enemy]);
            }
            places.iter().for_each(|&place| paired[place] = true);
        }
    }
    Some(nearest)
}

/// The hexes that a ship makes in a turn, if she holds her course.
pub fn pace(board: &Board, ship: &Ship) -> i16 {
    Helm::of(board, ship).mp.into()
}

/// Where a ship will be at the end of this turn, if she holds her course.
pub fn bound_for(board: &Board, ship: &Ship) -> Berth {
    if ship.moved { ship.berth } else { ship.berth.ahead(pace(board, ship)) }
}

pub fn is_open_water(board: &Board, hex: Hex) -> bool {
    board.terms.sheets.contains(hex) && board.terms.terrain.is_deep(hex)
}

/// What a berth is worth for gunnery: broadsides that bear, rakes offered and rakes risked.
pub fn gunnery(board: &Board, ship: &Ship, near: &[&Ship], end: Berth, range: Hexes) -> Cost {
    let worth = |full: bool, rakes: bool| (2 + 2 * Cost::from(full) + Cost::from(rakes)) * HEX;
    let (mut best, mut risked) = (0, 0);
    for enemy in near {
        let distance = enemy.berth.distance(end);
        let rakes_her = distance <= RAKED_WITHIN
            && enemy.berth.hexes().any(|hex| on_keel_line(end, hex).is_some())
            && Hand::BOTH.iter().any(|&hand| in_arc(enemy.berth, hand, end.bow));
        risked += Cost::from(rakes_her);
        if !(1..=range).contains(&distance) {
            continue;
        }
        let may_rake = end.hexes().any(|hex| on_keel_line(enemy.berth, hex).is_some());
        if worth(true, may_rake) <= best {
            continue;
        }
        for hand in Hand::BOTH {
            // A line of sight is dear to trace, and can only make a shot worse than it looks.
            let bears = |hex| ship.craft == Craft::BowGunboat || in_arc(end, hand, hex);
            let [bow, stern] = [bears(enemy.berth.bow), bears(enemy.berth.stern())];
            if (bow || stern) && worth(bow && stern, may_rake) > best {
                let shot =
                    bearing(board, ship, end, hand, enemy).filter(|it| it.arc == Arc::Inside);
                best = best.max(shot.map_or(0, |it| worth(it.full, it.rake.is_some())));
            }
        }
    }
    risked * HEX / 2 - best
}

pub fn enemies_near<'a>(board: &'a Board, ship: &Ship, range: Hexes) -> Vec<&'a Ship> {
    let reach = range + Hexes::from(speed(board, ship, ship.berth.heading)) + 1;
    board
        .fighting(ship.holder().enemy())
        .filter(|enemy| enemy.berth.distance(ship.berth) <= reach)
        .collect()
}

/// Ships on their admiral's heading stay in his formation, and so in command.
fn out_of_step(board: &Board, ship: &Ship) -> impl Fn(Berth) -> Cost + use<> {
    let flagships =
        board.by_seniority(ship.holder()).into_iter().map(|admiral| &board[admiral.aboard]);
    let guide = flagships
        .min_by_key(|flagship| flagship.berth.distance(ship.berth))
        .map(|it| it.berth.heading);
    move |end| if guide.is_none_or(|heading| heading == end.heading) { 0 } else { 2 * HEX }
}

/// At anchor she swings to bring her guns to bear on a near enemy, if that is worth an unsteady
/// shot.
pub fn swing<'a>(board: &'a Board, ship: &'a Ship) -> Goal<'a> {
    Box::new(move |end| {
        let bears = |enemy: &&Ship| match ship.craft {
            Craft::BowGunboat => is_ahead(end.heading, enemy.berth.bow - end.bow),
            _ => {
                enemy.berth.hexes().any(|hex| Hand::BOTH.iter().any(|&hand| in_arc(end, hand, hex)))
            }
        };
        let ranges = board
            .fighting(ship.holder().enemy())
            .filter(bears)
            .map(|enemy| enemy.berth.distance(end));
        let nearest = ranges.fold(board.tables.plotted.contact, Hexes::min);
        (Cost::from(nearest) + Cost::from(end != ship.berth)) * HEX
    })
}

pub fn alongside<'a>(board: &'a Board, target: &'a Ship) -> Goal<'a> {
    Box::new(move |end| {
        let off = Cost::from(end.distance(target.berth).abs_diff(1));
        off * 4 * HEX + off.min(1) * passage::time_to(board.wind, end, target.berth.bow)
    })
}

pub fn engage<'a>(board: &'a Board, book: &Book, ship: &'a Ship, range: Hexes) -> Goal<'a> {
    let Some(opponent) = opponent(board, book, ship) else { return Box::new(|_| 0) };
    fight(board, book, ship, opponent, enemies_near(board, ship, range + 2), range)
}

/// She keeps `range` from `opponent`, with a broadside bearing on one of the enemies `near`.
pub fn fight<'a>(
    board: &'a Board,
    book: &Book,
    ship: &'a Ship,
    opponent: &'a Ship,
    near: Vec<&'a Ship>,
    range: Hexes,
) -> Goal<'a> {
    let struck =
        board.on_map().filter(|it| it.colours == Colours::Struck && it.fleet != book.fleet);
    let untaken = struck.filter(|it| book[ship.id].board && !board.is_tied(it.id));
    let prizes: Vec<&Ship> =
        untaken.filter(|it| it.berth.distance(ship.berth) <= PRIZE_REACH).collect();
    let headed_for = opponent.berth.ahead(Helm::of(board, opponent).mp.min(3).into()).bow;
    let out_of_step = out_of_step(board, ship);
    Box::new(move |end| {
        let distance = end.distance(opponent.berth);
        let off_range = Cost::from(distance.abs_diff(range)) * HEX;
        let dropping_astern =
            Cost::from(end.distance_to(headed_for).saturating_sub(distance.max(range)).min(3))
                * HEX
                / 3;
        let prize =
            if prizes.iter().any(|prize| prize.berth.distance(end) == 1) { 2 * HEX } else { 0 };
        off_range + dropping_astern + out_of_step(end) + gunnery(board, ship, &near, end, range + 2)
            - prize
            + closing(board, ship, end, opponent, range + 2)
    })
}

/// Out of `range`, what counts is how soon she can close, which a wrong heading delays.
fn closing(board: &Board, ship: &Ship, end: Berth, opponent: &Ship, range: Hexes) -> Cost {
    let distance = end.distance(opponent.berth);
    let Some(beyond) = distance.checked_sub(range).filter(|&beyond| beyond > 0) else { return 0 };
    let soonest = passage::time_to(board.wind, end, opponent.berth.bow) * Cost::from(beyond)
        / Cost::from(distance);
    let next_turn = (0..=speed(board, ship, end.heading))
        .map(|hexes| end.ahead(hexes.into()).distance(opponent.berth));
    soonest + Cost::from(next_turn.min().unwrap_or(distance).saturating_sub(range)) * HEX * 3 / 2
}

/// As near `range` as she can be without being nearer; once clear, she holds her course.
pub fn keep_away<'a>(board: &'a Board, ship: &'a Ship, range: Hexes) -> Goal<'a> {
    let near = enemies_near(board, ship, range + 1);
    let out_of_step = out_of_step(board, ship);
    Box::new(move |end| {
        let short = |berth: Berth| {
            Cost::from(range.saturating_sub(board.enemy_distance(ship.holder(), berth)))
        };
        short(end) * 4 * HEX
            + short(end.ahead(2)) * 3 * HEX
            + passage::turning(board.wind, ship.berth.heading, end.heading) / 2
            + out_of_step(end)
            + gunnery(board, ship, &near, end, range + 1) / 3
    })
}

/// Opens the range, looking a turn ahead so that she takes the heading that will open it fastest.
pub fn withdraw<'a>(board: &'a Board, ship: &'a Ship, off_the_map: bool) -> Goal<'a> {
    let out_of_step = out_of_step(board, ship);
    Box::new(move |end| {
        let room = sea_room(board, end.bow, end.heading);
        let pace = Cost::from(speed(board, ship, end.heading));
        let next = end.ahead(pace.min(room) as i16);
        let clear = |berth| Cost::from(board.enemy_distance(ship.holder(), berth).min(60));
        let to_edge = if board.terms.sheets.contains(end.bow) {
            (room + 1) * 3 * HEX / pace.max(1)
        } else {
            -20 * HEX
        };
        out_of_step(end) * 2 - (clear(end) + clear(next)) * HEX
            + if off_the_map { to_edge } else { 0 }
    })
}

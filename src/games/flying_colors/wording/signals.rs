//! A fleet's standing orders, in words.

use super::ships;
use crate::engine::SeatId;
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::book::{Book, Conduct, FRENCH_HULL_RANGE, aims_high};
use crate::games::flying_colors::captain::{Formation, has_the_gauge, is_through};
use crate::games::flying_colors::orders::SailOrder;
use crate::games::flying_colors::ship::{Ship, ShipId};
use crate::text::{count, join};

/// One line for each set of the seat's ships with the same standing orders.
pub fn signals(board: &Board, book: &Book, seat: SeatId) -> Vec<String> {
    let alike = |describe: fn(&Board, &Book, &Ship) -> String| {
        let mut sets: Vec<(String, Vec<ShipId>)> = Vec::new();
        for ship in board.manned(book.fleet).filter(|ship| board.is_under(ship.id, seat)) {
            let text = describe(board, book, ship);
            match sets.iter_mut().find(|(known, _)| *known == text) {
                Some((_, set)) => set.push(ship.id),
                None => sets.push((text, vec![ship.id])),
            }
        }
        sets.retain(|(text, _)| !text.is_empty());
        sets.into_iter()
            .map(|(text, set)| format!("**{}**: {text}.", ships(board, book.fleet, &set)))
    };
    alike(course).chain(alike(guns)).collect()
}

pub fn course(board: &Board, book: &Book, ship: &Ship) -> String {
    let standing = &book[ship.id];
    let conduct = match (standing.conduct, book.formation_of(ship.id)) {
        _ if ship.aground.is_some() => return "aground".to_owned(),
        _ if ship.dismasted && !ship.has_oars() => return "adrift".to_owned(),
        _ if ship.anchored => return "at anchor".to_owned(),
        (Conduct::KeepStation, Some(formation)) => station(board, formation),
        (Conduct::KeepStation, None) => "hold course".to_owned(),
        (Conduct::Engage(range), _)
            if book.passing.is_some_and(|pass| pass.includes(board, book, ship)) =>
        {
            format!("engage at range {range}, passing down the enemy's line")
        }
        (Conduct::Engage(range), _) => format!("engage at range {range}"),
        (Conduct::KeepAway(range), _) => format!("keep {} away", count(range, "hex", "hexes")),
        (Conduct::Withdraw { off_the_map: false }, _) => "withdraw".to_owned(),
        (Conduct::Withdraw { off_the_map: true }, _) => "withdraw off the map".to_owned(),
        (Conduct::Attack(third, range), _) => format!("attack their {third} at range {range}"),
        (Conduct::Break { axis, .. }, _) if is_through(board, ship, axis) => {
            "engage from the far side of their line".to_owned()
        }
        (Conduct::Break { at: None, .. }, _) => "break the line".to_owned(),
        (Conduct::Break { at: Some(enemy), .. }, _) => {
            format!("break the line astern of {}", board[enemy].name)
        }
        (Conduct::Rake(None), _) => "rake any enemy".to_owned(),
        (Conduct::Rake(Some(enemy)), _) => format!("rake {}", board[enemy].name),
        (Conduct::Double(enemy), _) => format!("double {}", board[enemy].name),
        (Conduct::Cover(friend), _) => format!("cover {}", board[friend].name),
        (Conduct::WeatherGauge, formation) => {
            let ships = formation.map_or(&[][..], |it| &it.ships);
            let ships: Vec<&Ship> = ships.iter().map(|&it| &board[it]).collect();
            let verb = if has_the_gauge(board, book.fleet, &ships) { "keep" } else { "gain" };
            let heading = formation.map_or(ship.berth.heading, |it| it.heading);
            format!("{verb} the weather gauge, now on heading {heading} {}", heading.arrow())
        }
        (Conduct::Parallel(range), _) => format!("line on a parallel course at range {range}"),
    };
    let rule = &board.tables.plotted;
    let sail = match standing.sail {
        SailOrder::FullUntilContact if board.gap() <= rule.contact => {
            format!("plain sail within {} of the enemy", rule.shorten_sail_within)
        }
        sail => sail.to_string(),
    };
    format!("{conduct}, {sail}{}", if standing.ask { ", ask when out of command" } else { "" })
}

fn station(board: &Board, formation: &Formation) -> String {
    let heading = formation.heading;
    let heading =
        format!("heading {heading} {} ({})", heading.arrow(), board.wind.attitude(heading));
    match formation.leader(board).map(|leader| &board[leader]) {
        _ if formation.ships.len() == 1 => heading,
        Some(leader) if leader.berth.heading == formation.heading => {
            format!("line behind {}, {heading}", leader.name)
        }
        Some(leader) => {
            format!("line behind {}, turning in succession to {heading}", leader.name)
        }
        None if formation.is_line() => format!("line ahead, {heading}"),
        None => format!("together, {heading}"),
    }
}

pub fn guns(board: &Board, book: &Book, ship: &Ship) -> String {
    let standing = &book[ship.id];
    let within = standing.within;
    let fire = match standing.aim {
        _ if ship.is_prize() => return String::new(),
        _ if standing.hold_fire => "hold fire".to_owned(),
        Some(aim) => format!("fire {aim} within {within}"),
        None if aims_high(board, book.fleet) && within > FRENCH_HULL_RANGE => {
            format!("fire within {within}, at rigging beyond {FRENCH_HULL_RANGE}")
        }
        None => format!("fire hull within {within}"),
    };
    let target = standing.target.map(|target| format!("target {}", board[target].name));
    join(
        [Some(fire), target, standing.board.then(|| "grapple at will".to_owned())]
            .into_iter()
            .flatten(),
        ", ",
    )
}

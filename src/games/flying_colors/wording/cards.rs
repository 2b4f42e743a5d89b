//! The position in a few lines, and one ship's card.

use super::signals::{course, guns, signals};
use super::special::special_rules;
use super::{ships, turns};
use crate::engine::SeatId;
use crate::games::flying_colors::battle::Lookout;
use crate::games::flying_colors::board::{Board, TieKind};
use crate::games::flying_colors::book::Book;
use crate::games::flying_colors::captain::Gunner;
use crate::games::flying_colors::chart::Focus;
use crate::games::flying_colors::counter::Mark;
use crate::games::flying_colors::helm::{Helm, Way};
use crate::games::flying_colors::hex::Hand;
use crate::games::flying_colors::orders::{DIVISIONS, Fault, division, look_up};
use crate::games::flying_colors::ship::{
    Aground, Colours, Craft, FleetId, Health, Presence, Ship, ShipId,
};
use crate::text::{capitalise, count, join, list};

pub fn status(Lookout { board, book, seat, .. }: &Lookout) -> String {
    let when = capitalise(&turns(board, board.turn, board.turn));
    let mut lines = vec![format!("{when}. Wind {}.", board.wind)];
    lines.extend(FleetId::BOTH.map(|fleet| fleet_status(board, fleet)));
    lines.extend(Some(special_rules(board).join(" ")).filter(|rules| !rules.is_empty()));
    if let Some((book, seat)) = book.as_ref().zip(*seat).filter(|_| board.ending.is_none()) {
        lines.extend(own_status(board, book, seat));
    }
    lines.join("\n")
}

/// What anyone can see of a fleet.
fn fleet_status(board: &Board, fleet: FleetId) -> String {
    let (nation, all) = (&board.fleet(fleet).nation, board.roster(fleet).count());
    let mut text = format!("**{nation}**: {} of {all} fighting.", board.fighting(fleet).count());
    let to_enter = board.roster(fleet).filter(|ship| ship.is_yet_to_enter()).count();
    if to_enter > 0 {
        text += &format!(" Yet to enter: {to_enter}.");
    }
    for command in board.commands.iter().filter(|it| board[it.admiral].fleet == fleet) {
        let admiral = &board[command.admiral].name;
        text += &format!(" {admiral} leads a {} of {}.", command.kind, command.ships.len());
    }
    let strays = board.out_of_command(fleet);
    if !strays.is_empty() {
        text += &format!(" Out of command: {}.", ships(board, fleet, &strays));
    }
    if board.officers_of(fleet).count() > 1 {
        for officer in board.officers_of(fleet) {
            let own = board.ids(|ship| ship.is_manned() && board.is_under(ship.id, officer.seat));
            let own = if own.is_empty() { "no ships".into() } else { ships(board, fleet, &own) };
            text += &format!("\n- {}: {own}.", officer.name);
        }
    }
    let moved = board.ids(|ship| ship.is_manned() && ship.holder() == fleet && ship.moved);
    if !moved.is_empty() {
        text += &format!("\n- Moved this turn: {}.", ships(board, fleet, &moved));
    }
    text
}

/// A player's divisions and standing orders.
fn own_status(board: &Board, book: &Book, seat: SeatId) -> Vec<String> {
    let third = |third: usize| {
        let ships = division(board, book.fleet, third).filter(|it| !it.is_lost());
        let names = join(ships.map(|it| &it.name), ", ");
        (!names.is_empty()).then(|| format!("Your {}: {names}.", DIVISIONS[third]))
    };
    let mut lines: Vec<_> = (0..3).filter_map(third).collect();
    lines.push("Your standing signals:".to_owned());
    lines.extend(signals(board, book, seat));
    lines.extend(book.running_on.contains(&seat).then(|| "`until contact` stands.".to_owned()));
    lines
}

/// Each ship by her name, and by her admirals'.
fn named(board: &Board) -> Vec<(String, ShipId)> {
    let flags = board.admirals.iter().map(|admiral| (admiral.name.to_string(), admiral.aboard));
    board.ships.iter().map(|ship| (ship.name.to_string(), ship.id)).chain(flags).collect()
}

pub fn unit_names(view: &Lookout) -> Vec<String> {
    let mut named = named(&view.board);
    named.sort_by_key(|&(_, ship)| {
        view.book.as_ref().is_some_and(|book| view.board[ship].holder() != book.fleet)
    });
    named.into_iter().map(|(name, _)| name).collect()
}

pub fn focus(Lookout { board, book, .. }: &Lookout, typed: &str) -> Result<Focus, Fault> {
    let remote = |hex| board.on_map().map(|ship| ship.berth.distance_to(hex)).min().unwrap_or(0);
    if let Ok(hex) = board.terms.sheets.hex(typed.trim(), remote) {
        return if board.terms.sheets.contains(hex) {
            Ok(Focus::Hex(hex))
        } else {
            Err(Fault::OffTheMap(hex))
        };
    }
    let mut places: Vec<(String, Focus)> =
        named(board).into_iter().map(|(name, id)| (name, Focus::Ship(id))).collect();
    for fleet in FleetId::BOTH {
        let nation = &board.fleet(fleet).nation;
        let own = book.as_ref().is_some_and(|book| book.fleet == fleet);
        places.push((nation.to_string(), Focus::Ships(board.ids(|ship| ship.fleet == fleet))));
        for (third, name) in DIVISIONS.iter().enumerate() {
            let focus = Focus::Ships(division(board, fleet, third).map(|ship| ship.id).collect());
            places.extend(own.then(|| ((*name).to_owned(), focus.clone())));
            places.push((format!("{nation} {name}"), focus));
        }
    }
    look_up(typed, places, "There is no ship, division or hex")
}

pub fn unit(view: &Lookout, typed: &str) -> Result<String, Fault> {
    let board = &view.board;
    let ship = &board[look_up(typed, named(board), "There is no ship")?];
    let guns_carried = ship.guns.map(|guns| format!(" {guns}")).unwrap_or_default();
    let mut lines = vec![format!(
        "**{}**, {}{guns_carried}, worth {} VP",
        ship.name,
        ship.navy.as_ref().unwrap_or(&board.fleet(ship.fleet).nation),
        ship.counter.vp
    )];
    for admiral in board.admirals_aboard(ship.id) {
        let wounded = if admiral.health == Health::Wounded { ", wounded" } else { "" };
        let (rank, range, quality) = (admiral.rank, admiral.range, admiral.quality);
        lines.push(format!(
            "Flag of {}{wounded}: Rank {rank}, Range {range}, Quality {quality}.",
            admiral.name
        ));
    }
    match ship.presence {
        Presence::Sunk { turn } if ship.is_battery() => {
            lines.push(format!("Silenced on turn {turn}."))
        }
        Presence::OnMap if ship.is_battery() => lines.push(format!(
            "A battery at {}. Rate {}. Hull {} of {}. It fires once a turn, in any direction.",
            ship.berth.bow,
            ship.face().guns.rate,
            ship.hull_left(),
            ship.hull_capacity()
        )),
        Presence::Entering { through } => {
            let off = count(ship.berth.distance_to(through), "hex", "hexes");
            lines.extend([
                strength(board, ship),
                format!("She will enter at {through}, {off} ahead of her."),
            ]);
        }
        Presence::Awaited(_) => {
            lines.extend([strength(board, ship), "She is not yet in sight.".to_owned()])
        }
        Presence::Sunk { turn } => {
            lines.push(format!("Sunk at {} on turn {turn}.", ship.berth.bow))
        }
        Presence::Exited => lines.push("She has left the battle.".to_owned()),
        Presence::OnMap => {
            lines.extend([strength(board, ship), situation(board, ship)]);
            lines.extend(ship.is_manned().then(|| movement(board, ship)));
            let own = view.book.iter().filter(|it| it.fleet == ship.holder() && ship.is_manned());
            lines.extend(own.flat_map(|book| guns_and_signals(board, book, ship)));
        }
    }
    Ok(lines.join("\n"))
}

/// The part of a ship's card that only her own side sees.
fn guns_and_signals(board: &Board, book: &Book, ship: &Ship) -> Vec<String> {
    let gunner = Gunner { board, book, ship, unsteady: None };
    let has_guns = |&hand: &Hand| {
        ship.is_fighting() && (ship.craft != Craft::BowGunboat || hand != Hand::Port)
    };
    let shots = Hand::BOTH.into_iter().filter(has_guns).map(|hand| targets(gunner, hand));
    let orders = [course(board, book, ship), guns(board, book, ship)];
    let orders = join(orders.iter().filter(|it| !it.is_empty()), "; ");
    shots.chain([format!("Signals: {orders}.")]).collect()
}

fn strength(board: &Board, ship: &Ship) -> String {
    let face = ship.face();
    let mark = match face.guns.mark {
        Some(Mark::White) => " white",
        Some(Mark::Black) => " black",
        Some(Mark::Red) => " red",
        None => "",
    };
    let (left, all) = (ship.hull_left().max(0), ship.hull_capacity());
    let flips = if ship.is_damaged() {
        "damaged".to_owned()
    } else {
        format!("damaged at {} left", ship.counter.damaged.hull)
    };
    let masts = board.tables.damage.dismasted_at;
    let rigging = board.rigging_left(ship);
    let boat = match ship.craft {
        Craft::Gunboat => " She has oars, and a gun on each side.",
        Craft::BowGunboat => " She has oars, and one gun that fires ahead once a turn.",
        Craft::Ship | Craft::Battery => "",
    };
    format!(
        "Rate {}{mark}. Hull {left} of {all} ({flips}). Rigging {rigging} of {masts}. Marines \
         {}.{boat}",
        face.guns.rate,
        ship.marines()
    )
}

fn situation(board: &Board, ship: &Ship) -> String {
    let mut facts =
        vec![format!("At {} {}", ship.berth, ship.berth.heading.arrow()), ship.sail.to_string()];
    facts.push(match (ship.colours, board.command_of(ship.id)) {
        (Colours::Struck, _) => "struck".to_owned(),
        (Colours::Prize(holder), _) => format!("a prize of the {}", board.fleet(holder).people()),
        (_, Some(command)) => format!("in {}'s {}", board[command.admiral].name, command.kind),
        (_, None) if board.is_out_of_command(ship.id) => "out of command".to_owned(),
        (_, None) => "in command".to_owned(),
    });
    facts.extend(ship.burning.then(|| "on fire".to_owned()));
    facts.extend(
        (ship.is_fighting() && board.is_vulnerable(ship)).then(|| "close to striking".to_owned()),
    );
    facts.extend(board.tied_to(ship.id).map(|(other, kind)| {
        format!(
            "{} {}",
            if kind == TieKind::Fouled { "fouled with" } else { "grappled to" },
            board[other].name
        )
    }));
    format!("{}.", facts.join(", "))
}

fn movement(board: &Board, ship: &Ship) -> String {
    let helm = Helm::of(board, ship);
    match helm.way {
        _ if ship.moved => "She has moved this turn.".to_owned(),
        Way::Held if ship.aground == Some(Aground::ForGood) => {
            "Hard aground: she will not get off.".to_owned()
        }
        Way::Held if ship.aground.is_some() => {
            "Aground: she rolls each turn to get off.".to_owned()
        }
        Way::Rowing => format!("Under oars, {} MP: each hex or turn costs 1.", helm.mp),
        Way::Held if ship.dismasted => "Dismasted, and drifting.".to_owned(),
        Way::Held | Way::Entering => "She cannot move.".to_owned(),
        Way::Anchored => "At anchor: she may make one turn, or weigh.".to_owned(),
        Way::InIrons => "In irons: she will roll to turn off the wind.".to_owned(),
        Way::Becalmed => "Down to 0 MP: she may make one turn, and will drift.".to_owned(),
        Way::Sailing => {
            let attitude = capitalise(&board.wind.attitude(ship.berth.heading).to_string());
            let options = join(helm.choices().iter().map(|act| format!("`{act}`")), ", ");
            format!("{attitude}, {} MP: {options}.", helm.mp)
        }
    }
}

/// What one broadside could fire at from where she lies.
fn targets(gunner: Gunner<'_>, hand: Hand) -> String {
    let Gunner { board, ship, .. } = gunner;
    let mut shots: Vec<(i32, String)> = board
        .targets(ship.fleet)
        .filter_map(|enemy| {
            let chance = gunner.chance(ship.berth, hand, enemy, None)?;
            let firepower = gunner
                .broadside(ship.berth, enemy, chance.bearing, chance.aim)
                .firepower(&board.tables)
                .total()?;
            let rake = chance.bearing.rake.map(|end| format!(", {end} rake")).unwrap_or_default();
            Some((
                -firepower,
                format!(
                    "{} (range {}, firepower {firepower}{rake})",
                    enemy.name, chance.bearing.range
                ),
            ))
        })
        .collect();
    shots.sort();
    let others = shots.split_off(shots.len().min(3)).len();
    let others = (others > 0).then(|| count(others, "other", "others"));
    let shots = list(shots.into_iter().map(|(_, text)| text).chain(others), "and");
    let side = match ship.craft {
        Craft::BowGunboat => "Bow gun".into(),
        _ => capitalise(&hand.to_string()),
    };
    format!("{side}: {}.", if shots.is_empty() { "nothing bears" } else { &shots })
}

//! Reading a GM's edit, and refusing one that the rules could not play on from.

use super::edit::Edit;
use crate::engine::names::{Found, did_you_mean, unmarked};
use crate::engine::{Refusal, Suggestion, words};
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::hex::{Berth, Direction, Hex, NotAHex};
use crate::games::flying_colors::names::{find, fold};
use crate::games::flying_colors::scenario::{self, LONGEST_NAME};
use crate::games::flying_colors::ship::{Colours, FleetId, Presence, Sail, Ship, ShipId};
use crate::games::flying_colors::tables::register;
use crate::games::flying_colors::wind::{Speed, Wind};
use crate::text::{UserText, list};

const MOST_SHIPS: usize = 2 * scenario::MOST_SHIPS;
const PARTS: [&str; 5] = ["hull", "rigging", "marines", "marine", "fire"];

/// One of each kind that is possible now.
pub fn examples(board: &Board) -> Vec<Suggestion> {
    let Some(ship) = board.ships.iter().find(|ship| ship.is_fighting() && !ship.is_battery())
    else {
        return Vec::new();
    };
    let (name, nation, heading) = (&ship.name, &board.fleet(ship.fleet).nation, ship.berth.heading);
    let mut near = Direction::ALL.into_iter().map(|way| ship.berth.shifted(way, 3));
    let free = near.find(|&berth| {
        board.terms.sheets.contains(berth.bow)
            && !board.terms.terrain.is_ashore(berth)
            && board.in_the_way(ShipId(u8::MAX), berth).is_none()
    });
    let hex = free.unwrap_or(ship.berth).bow;
    let navy = register().unwrap_or_default().iter().filter(|it| fold(&it.nation) == fold(nation));
    let spare = navy
        .map(|it| it.name.as_str())
        .find(|spare| board.ships.iter().all(|it| fold(&it.name) != fold(spare)));
    let hurt = board.on_map().find(|ship| ship.hull_hits > 0 && !ship.is_battery()).unwrap_or(ship);
    [
        (
            format!("move {name} to {hex} heading {heading}"),
            "Put her bow there. The heading may be left out",
        ),
        (format!("damage {name} hull 2 rigging 1"), "Add hits. Also marines, and fire"),
        (format!("repair {} hull 1", hurt.name), "Take hits off, or put out a fire"),
        (
            format!("add {nation} {} at {hex} heading {heading}", spare.unwrap_or(name)),
            "Bring in a ship, or bring one back",
        ),
        (format!("remove {name}"), "Take her off the map, as if she had sailed off it"),
        (
            format!("wind {} breezy", board.wind.toward.turned(1)),
            "Where it blows toward, or calm, normal or breezy",
        ),
    ]
    .map(|(order, meaning)| Suggestion::new(order, meaning))
    .into()
}

pub fn read(board: &Board, text: &str) -> Result<Edit, Refusal> {
    let words = words::split(text);
    let words: Vec<&str> =
        words.iter().map(String::as_str).filter(|word| ![":", ",", "+"].contains(word)).collect();
    let (verb, rest) = words.split_first().map_or(("", &[][..]), |(verb, rest)| (*verb, rest));
    let edit = match verb {
        "move" => shift(board, rest),
        "damage" => condition(board, rest, true),
        "repair" => condition(board, rest, false),
        "add" => add(board, rest),
        "remove" => remove(board, rest),
        "wind" => wind(board, rest),
        _ => Err("An edit starts with move, damage, repair, add, remove or wind.".into()),
    };
    edit.map_err(|why| {
        let example = examples(board).into_iter().find(|example| example.order.starts_with(verb));
        let form = example.map(|example| format!(" It is written like `{}`.", example.order));
        Refusal::new(why + &form.unwrap_or_default())
    })
}

/// The words before the first that `ends` a name or has a digit, and the rest. A ship's whole name
/// is never cut, as in `Ajax 2`.
fn name_in<'w>(
    board: &Board,
    words: &'w [&'w str],
    ends: impl Fn(&str) -> bool,
) -> (String, &'w [&'w str]) {
    let is_ship = |&length: &usize| {
        let typed = fold(&words[..length].join(" "));
        board.ships.iter().any(|ship| fold(&ship.name) == typed)
    };
    let least = (1..=words.len().min(LONGEST_NAME)).rfind(is_ship).unwrap_or(0);
    let ends = |word: &str| ends(word) || word.contains(|c: char| c.is_ascii_digit());
    let end = (least..words.len()).find(|&end| ends(words[end]));
    let (name, rest) = words.split_at(end.unwrap_or(words.len()));
    (name.join(" "), rest)
}

fn ship_named<'b>(board: &'b Board, typed: &str) -> Result<&'b Ship, String> {
    let full = |ship: &Ship| format!("{} {}", board.fleet(ship.fleet).nation, ship.name);
    let names = board
        .ships
        .iter()
        .flat_map(|ship| [(ship.name.to_string(), ship.id), (full(ship), ship.id)]);
    let unknown = format!("There is no ship called “{}”.", UserText::echo(typed));
    match find(typed, names) {
        Found::One(id) if board[id].is_battery() => {
            Err(format!("{} is a battery, not a ship.", board[id].name))
        }
        Found::One(id) if board[id].is_on_map() => Ok(&board[id]),
        Found::One(id) => {
            Err(format!("{} is not on the map, but `add` brings her on.", board[id].name))
        }
        Found::Several(ids) => Err(format!(
            "Say which: {}.",
            list(ids.iter().take(6).map(|&id| full(&board[id])), "or")
        )),
        Found::Nothing { nearest } => {
            Err(unknown + &did_you_mean(nearest.map(|id| &board[id].name)))
        }
    }
}

fn direction(word: &str) -> Result<Direction, String> {
    word.parse::<u8>()
        .ok()
        .and_then(|n| n.try_into().ok())
        .ok_or("A direction is a number from 1 to 6.".into())
}

/// The ship at the place that the words give, if there is room.
fn placed(
    board: &Board,
    mut ship: Ship,
    words: &[&str],
    heading: Option<Direction>,
) -> Result<Ship, String> {
    let words: Vec<_> =
        words.iter().copied().filter(|word| !["to", "at", "heading"].contains(word)).collect();
    let hex = |word: &str| word.parse::<Hex>().map_err(|_| format!("That is no hex: {NotAHex}."));
    let (bow, heading) = match words[..] {
        [both] if both.contains(['-', '/']) => {
            both.parse()
                .map(|it: Berth| (it.bow, it.heading))
                .map_err(|why| format!("That is no place: {why}."))?
        }
        [bow] => (hex(bow)?, heading.ok_or("She needs a heading.")?),
        [bow, heading] => (hex(bow)?, direction(heading)?),
        _ => return Err("Give the hex of her bow, and her heading.".into()),
    };
    ship.berth = Berth { bow, heading, ..ship.berth };
    if !board.terms.sheets.contains(bow) {
        return Err(format!("{bow} is not on this scenario's sheets."));
    }
    if board.terms.terrain.is_ashore(ship.berth) {
        return Err(format!("{} would be on land.", ship.name));
    }
    ship.aground = None;
    match board.in_the_way(ship.id, ship.berth) {
        Some(other) => Err(format!("{} would share a hex with {}.", ship.name, board[other].name)),
        None => Ok(ship),
    }
}

fn shift(board: &Board, words: &[&str]) -> Result<Edit, String> {
    let (name, place) = name_in(board, words, |word| word == "to");
    let ship = ship_named(board, &name)?;
    placed(board, ship.clone(), place, Some(ship.berth.heading)).map(Edit::Move)
}

fn condition(board: &Board, words: &[&str], worse: bool) -> Result<Edit, String> {
    let (name, rest) = name_in(board, words, |word| PARTS.contains(&word));
    let before = ship_named(board, &name)?;
    let mut ship = before.clone();
    let rest: Vec<_> =
        rest.iter().copied().filter(|word| !["and", "hit", "hits"].contains(word)).collect();
    let amounts: Vec<_> = rest.iter().copied().filter(|word| *word != "fire").collect();
    if amounts.len() < rest.len() {
        ship.burning = worse;
    }
    let dismasted_at = board.tables.damage.dismasted_at;
    for pair in amounts.chunks(2) {
        let unclear = "Give each part and its hits: hull, rigging or marines.";
        let &[first, second] = pair else { return Err(unclear.into()) };
        let (part, hits) = [(first, second), (second, first)]
            .into_iter()
            .find_map(|(part, n)| Some((part, n.parse::<u8>().ok()?)))
            .ok_or(unclear)?;
        let (most, count) = match part {
            "hull" => (ship.hull_capacity().saturating_add(9), &mut ship.hull_hits),
            "rigging" => (dismasted_at, &mut ship.rigging_hits),
            "marines" | "marine" => {
                (ship.counter.front.marines.saturating_sub(1), &mut ship.marine_hits)
            }
            _ => return Err(unclear.into()),
        };
        let now = *count;
        *count = match worse {
            true => now.checked_add(hits).filter(|&all| all <= most).ok_or(format!(
                "{} has {now} {part} hits, and can take {most} at most.",
                before.name
            ))?,
            false => now
                .checked_sub(hits)
                .ok_or(format!("{} has only {now} {part} hits.", before.name))?,
        };
    }
    let state = |ship: &Ship| (ship.hull_hits, ship.rigging_hits, ship.marine_hits, ship.burning);
    if state(&ship) == state(before) {
        return Err("That would change nothing.".into());
    }
    ship.dismasted = ship.rigging_hits >= dismasted_at;
    if ship.rigging_hits >= board.tables.sailing.no_full_sail_at {
        ship.sail = ship.sail.reduced();
    }
    Ok(Edit::Condition(ship))
}

fn add(board: &Board, words: &[&str]) -> Result<Edit, String> {
    let (typed, place) = name_in(board, words, |word| word == "at");
    let nation = |fleet| &board.fleet(fleet).nation;
    let of = |fleet| Some((fleet, typed.strip_prefix(&fold(nation(fleet)))?.trim()));
    let (fleet, name) = FleetId::BOTH
        .into_iter()
        .find_map(of)
        .ok_or_else(|| format!("Say whose she is: {}.", list(FleetId::BOTH.map(nation), "or")))?;
    let ship = match board.roster(fleet).find(|ship| fold(&ship.name) == fold(name)) {
        Some(ship) if ship.is_fighting() => {
            return Err(format!("{} is already in the battle.", ship.name));
        }
        Some(lost) => lost.clone(),
        None => newcomer(board, fleet, name)?,
    };
    let ship = Ship {
        presence: Presence::OnMap,
        colours: Colours::Own,
        sail: Sail::Plain,
        burning: false,
        anchored: false,
        ..ship
    };
    placed(board, ship, place, None).map(Edit::Add)
}

fn newcomer(board: &Board, fleet: FleetId, typed: &str) -> Result<Ship, String> {
    let nation = &board.fleet(fleet).nation;
    let is_spare = |name: &str| board.roster(fleet).all(|ship| fold(&ship.name) != fold(name));
    let navy: Vec<_> = register()?
        .iter()
        .filter(|it| fold(&it.nation) == fold(nation) && is_spare(&it.name))
        .collect();
    let by_name = |name: &str| navy.iter().find(|it| fold(&it.name) == name);
    let found = find(typed, navy.iter().map(|it| (&it.name, fold(&it.name))));
    let unknown = |near: Vec<String>| {
        let near =
            list(near.iter().take(6).filter_map(|name| by_name(name)).map(|it| &it.name), "or");
        let hint = did_you_mean(Some(near).filter(|near| !near.is_empty()));
        format!("No spare {nation} ship is called “{}”.{hint}", UserText::echo(typed))
    };
    let listed = match found {
        Found::One(name) => by_name(&name).ok_or_else(|| unknown(Vec::new()))?,
        Found::Several(names) => return Err(unknown(names)),
        Found::Nothing { nearest } => return Err(unknown(nearest.into_iter().collect())),
    };
    if board.ships.len() >= MOST_SHIPS {
        return Err(format!("A battle holds {MOST_SHIPS} ships at most."));
    }
    let name = unmarked(&listed.name).into();
    let unplaced = Berth { bow: Hex::ORIGIN, heading: Direction::UP, long: listed.hexes > 1 };
    let ship = Ship::new(ShipId(board.ships.len() as u8), name, fleet, listed.counter, unplaced);
    Ok(Ship { guns: Some(listed.guns), ..ship })
}

fn remove(board: &Board, words: &[&str]) -> Result<Edit, String> {
    let ship = ship_named(board, &words.join(" "))?;
    let friends = board.fighting(ship.fleet).filter(|it| it.id != ship.id);
    let refuge = friends.min_by_key(|it| it.berth.distance(ship.berth));
    let refuge = refuge
        .ok_or(format!("{} is her fleet's last ship. `/gm end` ends the battle.", ship.name))?;
    Ok(Edit::Remove { ship: ship.id, refuge: refuge.id })
}

fn wind(board: &Board, words: &[&str]) -> Result<Edit, String> {
    let mut wind: Wind = board.wind;
    for word in words.iter().copied().filter(|word| !["to", "toward", "towards"].contains(word)) {
        match [Speed::Calm, Speed::Normal, Speed::Breezy]
            .into_iter()
            .find(|speed| speed.to_string() == word)
        {
            Some(speed) => wind.speed = speed,
            None => {
                wind.toward = direction(word)
                    .map_err(|_| "The wind blows toward 1 to 6, and is calm, normal or breezy.")?
            }
        }
    }
    if wind == board.wind {
        Err(format!("The wind already blows {wind}."))
    } else {
        Ok(Edit::Wind(wind))
    }
}

//! A draft read back: what each ship will do, and what may go wrong.

use super::risks::risks;
use super::ships;
use crate::engine::SeatId;
use crate::games::flying_colors::battle::Lookout;
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::book::{Book, Conduct, FRENCH_HULL_RANGE, aims_high};
use crate::games::flying_colors::captain::{
    Change, Forecast, Hindrance, has_the_gauge, is_through,
};
use crate::games::flying_colors::helm::{hexes_made, speed};
use crate::games::flying_colors::orders::{Plan, Signal};
use crate::games::flying_colors::pilot::may_ground;
use crate::games::flying_colors::ship::{Ship, ShipId};
use crate::text::{count, join};

pub fn read_back(view: &Lookout, draft: &Plan) -> Option<String> {
    let (board, seat, plan) = (&view.board, view.seat?, &draft.over(&view.held));
    let forecast = Forecast::of(board, view.book.as_ref()?, plan);
    let book = &forecast.book;
    let mut lines = signals(board, book, seat);
    for (&id, plot) in plan.plots.iter().filter(|(id, _)| !board[**id].moved) {
        let path = forecast
            .intents
            .iter()
            .find(|intent| intent.ship == id)
            .map_or(&[][..], |intent| &intent.path);
        let made = path.windows(2).filter(|pair| pair[0].bow != pair[1].bow).count();
        let spare = if plot.has_steps() && made > hexes_made(&plot.steps) {
            ", and spare MP ahead"
        } else {
            ""
        };
        let end = path
            .last()
            .filter(|_| plot.steers())
            .map(|end| format!(" → {end}"))
            .unwrap_or_default();
        lines.push(format!(
            "**{}**, this turn: {}{spare}{end}.",
            board[id].name,
            join(&plot.acts, ", ")
        ));
    }
    if let Some(choice) = board.entry_to_choose(book.fleet) {
        let [first, last] = choice.ends();
        lines.push(match plan.entry {
            Some(hex) => format!("Your column enters at {hex}."),
            None => format!(
                "Your column enters at {}, unless you order `enter` and a hex from {first} to \
                 {last}.",
                choice.through
            ),
        });
    }
    let when = if board.round.is_some() { " as each turn begins" } else { "" };
    lines.extend(
        book.leads
            .iter()
            .map(|(&admiral, kind)| format!("**{}** leads a {kind}{when}.", board[admiral].name)),
    );
    for (given, to) in
        plan.gifts.iter().filter_map(|(given, to)| Some((given, board.officer(*to)?)))
    {
        lines.push(format!(
            "**{}**: handed to the {} once you send.",
            ships(board, book.fleet, given),
            to.name
        ));
    }
    let shifts = plan.flag_shifts.iter();
    lines.extend(shifts.map(|(&admiral, &ship)| {
        format!("**{}** shifts to {}.", board[admiral].name, board[ship].name)
    }));
    if book.concedes {
        lines.push(
            "⚠ **You concede the battle** at the end of this turn. Ships that cannot get away \
             will strike."
                .to_owned(),
        );
    }
    if !book.move_first {
        lines.push("You move second if you win the initiative.".to_owned());
    }
    let (contact, runs_on) = (board.tables.plotted.contact, book.runs_on(seat, plan));
    if runs_on && board.gap() > contact {
        lines.push(format!(
            "`until contact` stands until you are within {contact}: whenever the enemy's does \
             too, turns run on. `one turn` takes it back."
        ));
    } else if plan.one_turn && book.running_on.contains(&seat) {
        lines.push("Turns no longer run on.".to_owned());
    }
    let warnings =
        risks(board, plan, &forecast).into_iter().chain(warnings(board, plan, &forecast));
    lines.extend(warnings.map(|warning| format!("⚠ {warning}")));
    if let Some(round) = board.round.as_ref().filter(|_| board.awaited().contains(&seat)) {
        let due = round.taken(board, book, plan);
        let which = match due.ships.len() {
            0 => "no ship yet: those out of command go last".to_owned(),
            1 => format!("**{}**", due.name(board)),
            _ => format!("**{}** ({})", due.name(board), ships(board, book.fleet, &due.ships)),
        };
        lines.push(format!("This go moves {which}."));
    }
    Some(lines.join("\n"))
}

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
        (Conduct::KeepStation, Some(formation)) => {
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
    format!(
        "{conduct}, {}{}",
        standing.sail,
        if standing.ask { ", ask when out of command" } else { "" }
    )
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

fn warnings(board: &Board, plan: &Plan, forecast: &Forecast) -> Vec<String> {
    let fleet = forecast.book.fleet;
    let name = |ship: ShipId| &board[ship].name;
    let mut warnings = Vec::new();
    for (set, hindrance, heading) in &forecast.hindered {
        let why = if *hindrance == Hindrance::Wind {
            "the wind is dead ahead"
        } else {
            "there is no sea room ahead"
        };
        warnings.push(format!(
            "{}: {why}, so the heading becomes {heading}.",
            ships(board, fleet, set)
        ));
    }
    for line in &forecast.book.formations {
        let Some(leader) = line.leader(board).map(|leader| &board[leader]) else { continue };
        if leader.berth.heading == line.heading || line.ships.len() < 2 {
            continue;
        }
        let pace = i32::from(speed(board, leader, leader.berth.heading).max(1));
        let turns = count((line.length(board) + pace - 1) / pace, "turn", "turns");
        warnings.push(format!(
            "The last ship behind {} needs about {turns} to reach the turning \
             point, and more if those ahead are slow to turn.",
            leader.name
        ));
        let admirals = board.by_seniority(fleet);
        let out_of_range = |&&ship: &&ShipId| {
            admirals.iter().all(|admiral| {
                board[admiral.aboard].berth.distance(board[ship].berth) > admiral.range
            })
        };
        let exposed = line.ships.iter().filter(out_of_range).count();
        if exposed > 0 {
            warnings.push(format!(
                "Mixed headings can leave {} out of command.",
                count(exposed, "ship", "ships")
            ));
        }
    }
    for &(ship, change) in &forecast.changes {
        warnings.push(match change {
            Change::HexTaken(other) => {
                format!(
                    "{} would end on {}, and stops clear if she is still there.",
                    name(ship),
                    name(other)
                )
            }
            Change::Land => {
                format!("{} would reach the land, and will stop short of it.", name(ship))
            }
            _ => {
                format!("{} cannot finish that move, and will make what she can of it.", name(ship))
            }
        });
    }
    let steered = plan.signals.iter().filter(|(_, signal)| matches!(signal, Signal::Course(_)));
    let weighs = |ship: &ShipId| plan.plots.get(ship).is_some_and(|plot| plot.weigh);
    let mut moored: Vec<ShipId> = steered.flat_map(|(set, _)| set.iter().copied()).collect();
    moored.retain(|ship| board[*ship].anchored && !weighs(ship));
    moored.sort();
    moored.dedup();
    if !moored.is_empty() {
        warnings
            .push(format!("At anchor until told to `weigh`: {}.", ships(board, fleet, &moored)));
    }
    let shoaling =
        forecast.intents.iter().filter(|it| may_ground(board, &board[it.ship], &it.path));
    warnings.extend(
        shoaling.map(|it| format!("{} will cross a shoal, and may run aground.", name(it.ship))),
    );
    for &(ship, target) in &forecast.blind {
        warnings.push(format!(
            "{} has no shot at {} where she lies now.",
            name(ship),
            name(target)
        ));
    }
    let tacking = plan.plots.iter().filter(|(_, plot)| plot.tack && !plot.steps.is_empty());
    warnings
        .extend(tacking.map(|(&ship, _)| {
            format!("{}'s steps after the tack depend on its roll.", name(ship))
        }));
    let (now, next) = (&forecast.out_of_command_now, &forecast.out_of_command_next);
    let whens = if now == next {
        vec![(now, "this turn and next")]
    } else {
        vec![(now, "this turn"), (next, "next turn")]
    };
    for (set, when) in whens {
        if !set.is_empty() {
            warnings.push(format!("Out of command {when}: {}.", ships(board, fleet, set)));
        }
    }
    warnings
}

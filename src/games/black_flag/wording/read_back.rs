//! What a plan will do.

use super::report::placed;
use super::score::last_freighter_at_risk;
use crate::engine::SeatId;
use crate::engine::score::percent;
use crate::games::black_flag::board::{Board, Pilot};
use crate::games::black_flag::bot;
use crate::games::black_flag::bot::{Lettered, Purpose};
use crate::games::black_flag::orders::{Order, Plan};
use crate::games::black_flag::pirate::Pirate;
use crate::games::black_flag::plot::{Act, Aim, Plot};
use crate::games::black_flag::space::{Aspect, Spot};
use crate::text::{capitalise, count, join, list};

/// "speeds up F1 and F2; about 2.8 damage to P1; Evasion 3".
pub fn gist(board: &Board, pilot: &Pilot, plot: &Plot<'_>) -> String {
    effects(board, pilot, plot).join("; ")
}

/// What a move does for the convoy, then to the pirates, then for the ship's Evasion.
fn effects(board: &Board, pilot: &Pilot, plot: &Plot<'_>) -> Vec<String> {
    let beside: Vec<_> = board.beside(plot.ship.pose.at).map(|freighter| freighter.id).collect();
    let mut notes = vec![match (beside.is_empty(), pilot.token) {
        (true, _) if board.beside(pilot.at()).next().is_none() => "away from the convoy".to_owned(),
        (true, _) => "leaves the convoy".to_owned(),
        (false, true) => format!("speeds up {}", list(beside, "and")),
        (false, false) => format!("beside {}", list(beside, "and")),
    }];
    for pirate in board.present() {
        let attacks = plot.attacks().filter(|(aim, _)| aim.target == pirate.id);
        let mean =
            attacks.map(|(aim, rerolls)| aim.shot.mean(rerolls)).reduce(|sum, mean| sum + mean);
        notes.extend(mean.map(|mean| format!("about {mean:.1} damage to {}", pirate.id)));
    }
    if plot.ship.evasion != plot.ship.build.evasion {
        notes.push(format!("Evasion {}", plot.ship.evasion));
    }
    notes
}

/// The gist of a lettered move, which says first what its label promises.
pub fn lettered_gist(board: &Board, pilot: &Pilot, lettered: &Lettered<'_>) -> String {
    let mut notes = effects(board, pilot, &lettered.plot);
    match lettered.purpose {
        Purpose::Escort => {}
        Purpose::Rejoin => notes[0] = "makes for the convoy, still out of range".into(),
        Purpose::Attack => notes.sort_by_key(|note| !note.contains("damage")),
        Purpose::Intercept => notes.insert(0, "goes to meet the pirates".into()),
        Purpose::Evade => notes.sort_by_key(|note| !note.starts_with("Evasion")),
        Purpose::Coast => notes.insert(0, "spends little on moving".into()),
    }
    notes.join("; ")
}

fn odds(board: &Board, plot: &Plot<'_>, aim: &Aim, rerolls: u8) -> Option<String> {
    let (pirate, shot) = (board.pirate(aim.target)?, &aim.shot);
    let side = match pirate.pose.aspect_to(aim.from.at) {
        _ if aim.weapon.missiles => "",
        Aspect::Front => "",
        Aspect::Flank => " from the flank",
        Aspect::Rear => " from the rear",
    };
    let dice = if aim.weapon.missiles {
        count(shot.dice, "missile", "missiles")
    } else {
        count(shot.dice, "die", "dice")
    };
    let rerolling = if rerolls > 0 {
        format!(", {}", count(rerolls, "reroll", "rerolls"))
    } else {
        String::new()
    };
    let kill: f64 = shot.odds(rerolls).iter().skip(pirate.hull.into()).sum();
    let kill =
        if kill >= 0.01 { format!(", {} to destroy it", percent(kill)) } else { String::new() };
    Some(format!(
        "{} at {}{side}, Range {}: {dice} at {} each{rerolling}. About {:.1} damage of {}{kill}.",
        capitalise(&plot.ship.parts[aim.slot].card.name),
        pirate.id,
        aim.from.at.range(pirate.pose.at),
        percent(shot.chance()),
        shot.mean(rerolls),
        pirate.hull
    ))
}

/// A ship with a third of its Hull or less ends where a pirate can shoot at it.
fn in_danger(board: &Board, plot: &Plot<'_>) -> Option<String> {
    let ship = &plot.ship;
    let fighting = board.unbroken();
    let near = fighting.filter(|it| it.pose.at.distance(ship.pose.at) <= it.threat());
    let near = list(near.map(|pirate| pirate.id), "and");
    let is_last = board.flying().count() == 1 && !board.is_won();
    let cost = if is_last { " If you are shot down, **the mission is lost**." } else { "" };
    (ship.hull <= ship.full_hull / 3 && !near.is_empty())
        .then(|| format!("⚠ With Hull {}, you end in reach of {near}.{cost}", ship.hull))
}

/// Which freighters a pilot would escort from `at`.
fn escorting(board: &Board, pilot: &Pilot, at: Spot) -> String {
    let (beside, far): (Vec<_>, Vec<_>) = board.convoy().partition(|it| it.at.range(at) == 1);
    let (beside, far) =
        (list(beside.iter().map(|it| it.id), "and"), list(far.iter().map(|it| it.id), "or"));
    match (pilot.token, beside.is_empty(), far.is_empty()) {
        (true, true, _) => "⚠ Escorts no freighter.".to_owned(),
        (true, false, true) => format!("Escorts {beside}."),
        (true, false, false) => format!("Escorts {beside}, but not {far}."),
        (false, true, _) => "Beside no freighter.".to_owned(),
        (false, false, _) => format!("Beside {beside}, with no Escort token."),
    }
}

fn activation(board: &Board, pilot: &Pilot, plot: &Plot<'_>) -> Vec<String> {
    let ship = &plot.ship;
    let mut lines: Vec<String> =
        plot.attacks().filter_map(|(aim, rerolls)| odds(board, plot, aim, rerolls)).collect();
    for act in &plot.acts {
        match act {
            Act::Skip(why) => lines.push(format!("⚠ A shot is skipped, at no cost: {why}.")),
            Act::Move { course, .. } if course.clamped => {
                lines.push("⚠ The edge stops a move: -1 Evasion.".into())
            }
            _ => {}
        }
    }
    let heat = if ship.heat() > 0 { format!(", {} heat", ship.heat()) } else { String::new() };
    lines.push(format!(
        "Ends at {}, with Evasion {}, {} of {} power left{heat}.",
        ship.pose,
        ship.evasion,
        ship.power(),
        ship.build.power
    ));
    lines.push(escorting(board, pilot, ship.pose.at));
    let range = |it: &Pirate| format!("{} at Range {}", it.id, it.pose.at.range(ship.pose.at));
    let threats = join(board.unbroken().map(range), ", ");
    if !threats.is_empty() {
        lines.push(format!("Pirates from there: {threats}."));
    }
    lines.extend(in_danger(board, plot).into_iter().chain(last_freighter_at_risk(board)));
    let unused: Vec<_> = plot
        .openings(None)
        .into_iter()
        .map(|(part, target)| format!("`{part} {target}`"))
        .collect();
    if !unused.is_empty() {
        lines.push(format!("You could add {}.", list(unused, "or")));
    }
    lines
}

/// The lettered moves that have a shot, for a plot whose every shot is skipped.
fn shots_elsewhere(board: &Board, pilot: &Pilot, plot: &Plot<'_>) -> Option<String> {
    let shoots = |plot: &Plot<'_>| plot.aims().next().is_some();
    if shoots(plot) || !plot.acts.iter().any(|act| matches!(act, Act::Skip(_))) {
        return None;
    }
    let moves = bot::lettered(board, pilot).into_iter().filter(|it| shoots(&it.plot));
    let moves = list(moves.map(|it| format!("`move {}`", it.letter)), "or");
    (!moves.is_empty()).then(|| format!("For a shot, fly {moves} instead."))
}

pub fn read_back(board: &Board, seat: SeatId, plan: &Plan) -> String {
    let Some((staged, index)) = plan.stage(board, seat) else { return String::new() };
    let pilot = &staged.pilots[index];
    let mut lines = Vec::new();
    lines.extend(plan.places.as_ref().map(|it| format!("Places {}.", placed(it))));
    if plan.start.is_some() || pilot.at() != board.pilots[index].at() {
        lines.push(format!("Starts {} cm from the west edge.", pilot.at().x()));
    }
    if staged
        .pilots
        .iter()
        .zip(&board.pilots)
        .any(|(it, was)| it.id != pilot.id && it.at() != was.at())
    {
        lines.push("The other pilots move with the convoy, and may still choose a `start`.".into());
    }
    lines.extend(plan.token.map(|to| match pilot.token {
        true => format!("{to} takes your Escort token if you are lost."),
        false => format!("Your Escort token goes to {to}."),
    }));
    lines.extend(
        plan.sacrifice
            .as_ref()
            .map(|part| format!("Given the choice, you lose the {part} to a Critical.")),
    );
    lines.extend(plan.duty.map(|(duty, until_contact)| match until_contact {
        true => format!(
            "The autopilot will `{duty}`, round after round, until you could shoot or be shot."
        ),
        false => format!("The autopilot will `{duty}` whenever you carry on."),
    }));
    if plan.stop {
        let mut voted = staged.clone();
        voted.pilots[index].votes_to_stop = true;
        if voted.verdict().is_some() {
            return "The mission ends here, with the freighters that have escaped.".into();
        }
        lines.push("You vote to stop. The mission ends when most pilots have.".into());
    }
    if staged.is_waiting_for(pilot) {
        let flight = plan.flight.clone().unwrap_or_else(|| bot::flight(&staged, pilot));
        let hand = if plan.flight.is_some() { "" } else { ", on autopilot" };
        lines.push(format!("**{}**{hand}: `{}`", pilot.id, Order::from(&flight)));
        if let Ok(plot) = Plot::of(&staged, pilot, &flight) {
            lines.extend(activation(&staged, pilot, &plot));
            lines.extend(shots_elsewhere(board, &board.pilots[index], &plot));
        }
    } else if lines.is_empty() {
        lines.push(format!("{} has nothing to fly now.", pilot.id));
    }
    join(lines, "\n")
}

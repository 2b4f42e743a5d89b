//! What a campaign says between its battles.

use super::View;
use super::orders::Port;
use super::refit::Refit;
use super::squadron::Hull;
use super::turn::{Account, Entry, News, Record, Stage, VICTORS_POINTS};
use crate::engine::{Addressed, Line, Report, Weight};
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::ship::FleetId;
use crate::games::flying_colors::wording::{self, by_nation};
use crate::text::{count, join, list};

fn points(number: u32) -> String {
    count(number, "point", "points")
}

fn spending(entry: Entry) -> String {
    format!("{} on repairs, {} on rolls, {} banked", entry.repairs, entry.rolls, entry.banked())
}

pub fn explain(news: &News) -> Option<String> {
    Some(match news {
        News::Battle(told) => return wording::explain(&told.event),
        News::Tallied { nation, from_ships, is_victor, prizes } => {
            let earned = from_ships + if *is_victor { VICTORS_POINTS } else { 0 };
            let bonus = match (is_victor, from_ships) {
                (false, _) => String::new(),
                (true, 0) => " as victor".to_owned(),
                (true, _) => format!(", {VICTORS_POINTS} of them as victor"),
            };
            let prizes = if prizes.is_empty() {
                String::new()
            } else {
                format!(" Prizes: {}.", list(prizes, "and"))
            };
            format!("**{nation}**: {}{bonus}.{prizes}", points(earned))
        }
        News::Rolled { nation, dice, ships } => {
            let ships = if ships.is_empty() { "no ship".to_owned() } else { list(ships, "and") };
            format!(
                "{nation} reinforcements. Die {}: {ships}.",
                join(dice, ", and on the second table ")
            )
        }
        News::Refitted { nation, entry, scuttled, joined } => {
            let named = |label: &str, ships: &[_]| {
                (!ships.is_empty()).then(|| format!(" {label}: {}.", list(ships, "and")))
            };
            let ships = [named("Joined", joined), named("Scuttled", scuttled)];
            format!(
                "**{nation} refit**: {}.{}",
                spending(*entry),
                join(ships.into_iter().flatten(), "")
            )
        }
        News::Forfeit { battle, victor: Some(victor) } => {
            format!(
                "Only the {victor} have a ship to send to {battle}, and they take the victor's \
                 {VICTORS_POINTS} points."
            )
        }
        News::Forfeit { battle, victor: None } => {
            format!("Neither side has a ship to send to {battle}.")
        }
        News::Over => return None,
    })
}

/// "Sadras: the British win (points: British 10, French 0)."
pub fn result(board: &Board, Account { battle, victor, entries, .. }: &Account) -> String {
    let victor = victor.map_or("neither side wins".into(), |fleet| {
        format!("the {} win", board.fleet(fleet).people())
    });
    let earned = by_nation(board, |fleet| entries[fleet.index()].earned);
    format!("{battle}: {victor} (points: {earned}).")
}

/// Who won the campaign, and by how much.
pub fn verdict(board: &Board, record: &Record) -> String {
    let people = |fleet: FleetId| board.fleet(fleet).people();
    match (board.resigned(), record.leader()) {
        (Some(fleet), _) => {
            format!("The {} resign. The {} win the campaign.", people(fleet), people(fleet.enemy()))
        }
        (_, Some(fleet)) => {
            let [won, lost] = [fleet, fleet.enemy()].map(|fleet| record.banked(fleet));
            format!("The {} win the campaign, by {} to {lost}.", people(fleet), points(won))
        }
        _ => format!("The campaign is drawn, at {} each.", points(record.banked(FleetId::First))),
    }
}

pub fn report(View { lookout, record }: &View, told: &[&Addressed<News>]) -> Report {
    let battle: Vec<_> = told
        .iter()
        .filter_map(|it| if let News::Battle(told) = &it.event { Some(told) } else { None })
        .collect();
    let mut report = match battle.is_empty() {
        true => Report { headline: record.schedule.title.clone(), lines: Vec::new() },
        false => wording::report(&lookout.board, &battle),
    };
    let said = |wanted: fn(&News) -> bool| {
        let texts =
            told.iter().filter(move |it| wanted(&it.event)).filter_map(|it| explain(&it.event));
        texts.map(|text| Line { weight: Weight::Vital, text })
    };
    report
        .lines
        .splice(0..0, said(|news| matches!(news, News::Refitted { .. } | News::Forfeit { .. })));
    report.lines.extend(said(|news| matches!(news, News::Tallied { .. })));
    if record.stage == Stage::Refitting {
        let text = "The fleets put in to refit. Each has a plan ready, which **Carry on** accepts."
            .to_owned();
        report.lines.push(Line { weight: Weight::Vital, text });
    }
    report
}

fn hurts(hull: u8, rigging: u8) -> Option<String> {
    let parts = [(hull, "hull"), (rigging, "rigging")].into_iter().filter(|&(hits, _)| hits > 0);
    Some(join(parts.map(|(hits, kind)| format!("{hits} {kind}")), ", "))
        .filter(|text| !text.is_empty())
}

pub fn read_back(port: Port<'_>, refit: &Refit) -> String {
    let (squadron, works) = (port.squadron(), port.works(refit));
    let entry = Entry { earned: port.points(), repairs: works.repairs, rolls: works.rolls };
    let mut lines = vec![format!("Of your {}: **{}**.", points(entry.earned), spending(entry))];
    for (at, ship) in
        squadron.ships.iter().enumerate().filter(|(at, _)| !works.scuttled.contains(at))
    {
        let (hull, rigging) =
            (ship.hull_hits - works.hull[at], ship.rigging_hits - works.rigging[at]);
        let damaged = if ship.is_damaged_by(hull) { ", **damaged**" } else { "" };
        let left = hurts(hull, rigging)
            .map_or("as new".to_owned(), |left| format!("sails with {left}{damaged}"));
        let mended =
            hurts(works.hull[at], works.rigging[at]).map(|mended| format!("mends {mended}; "));
        if mended.is_some() || hull + rigging > 0 {
            lines.push(format!("- {}: {}{left}.", ship.name, mended.unwrap_or_default()));
        }
    }
    if !squadron.expected.is_empty() {
        let promised = list(squadron.expected.iter().map(|ship| &ship.name), "and");
        lines.push(format!(
            "Rolls can bring {promised}. Once all have come, the other rolls are banked."
        ));
    } else if works.rolls > 0 {
        lines.push("⚠ No ship is promised, so only a double nine brings one.".to_owned());
    }
    lines.extend(
        (!refit.wanted.is_empty())
            .then(|| format!("First choice: {}.", join(&refit.wanted, ", then "))),
    );
    lines.extend(refit.flags.iter().map(|(admiral, ship)| {
        match works.scuttled.iter().any(|&at| squadron.ships[at].name == *ship) {
            true => format!("⚠ **{admiral}** cannot have {ship}, and will take another ship."),
            false => format!("**{admiral}** will be aboard {ship}."),
        }
    }));
    lines.extend(refit.leaves_gaps.then(|| "The line keeps the gaps of missing ships.".to_owned()));
    lines.extend(works.scuttled.iter().map(|&at| {
        let asked = refit.ships.get(&at).is_some_and(|wish| wish.scuttle);
        format!(
            "⚠ {} will be scuttled{}.",
            squadron.ships[at].name,
            if asked { "" } else { ", having no hull left" }
        )
    }));
    lines.join("\n")
}

/// "Suffren v. Hughes, battle 2 of 5: Providien".
pub fn chapter(record: &Record) -> String {
    let (schedule, nth) = (&record.schedule, record.nth());
    let battle = schedule.fixtures.get(nth).map_or("", |fixture| &fixture.title);
    format!("{}, battle {} of {}: {battle}", schedule.title, nth + 1, schedule.fixtures.len())
}

pub fn banked(board: &Board, record: &Record) -> String {
    format!("**Banked:** {}.", by_nation(board, |fleet| record.banked(fleet)))
}

/// The accounts, and the fleets as they are now.
pub fn ledger(view: &View) -> String {
    let (board, record) = (&view.lookout.board, &view.record);
    let mut lines = vec![chapter(record)];
    lines.extend((0..record.accounts.len()).map(|nth| account(board, record, nth)));
    lines.push(banked(board, record));
    lines.extend(FleetId::BOTH.map(|fleet| squadron(view, fleet)));
    if FleetId::BOTH.into_iter().any(|fleet| view.fleet(fleet).iter().any(is_hit)) {
        lines.push("The figures are hull hits / rigging hits.".to_owned());
    }
    lines.join("\n")
}

fn account(board: &Board, record: &Record, nth: usize) -> String {
    let account = &record.accounts[nth];
    let side = |fleet: FleetId| {
        let entry = account.entries[fleet.index()];
        let spent = if record.is_unspent(nth) { "to spend".to_owned() } else { spending(entry) };
        let victor = if account.victor == Some(fleet) { ", the victor," } else { "" };
        format!("{}{victor} {} ({spent})", board.fleet(fleet).nation, entry.earned)
    };
    format!("{}. {}: {}.", nth + 1, account.battle, join(FleetId::BOTH.map(side), "; "))
}

fn is_hit(ship: &Hull) -> bool {
    ship.hull_hits > 0 || ship.rigging_hits > 0
}

fn squadron(view: &View, fleet: FleetId) -> String {
    let (nation, ships) = (&view.lookout.board.fleet(fleet).nation, view.fleet(fleet));
    let with_hits = |ship: &Hull| match is_hit(ship) {
        true => format!("{} ({}/{})", ship.name, ship.hull_hits, ship.rigging_hits),
        false => ship.name.to_string(),
    };
    let number = count(ships.len(), "ship", "ships");
    let text = format!("**{nation}**, {number}: {}.", join(ships.iter().map(with_hits), ", "));
    let expected = view.record.squadrons[fleet.index()].expected.iter().map(|ship| &ship.name);
    match join(expected, ", ") {
        none if none.is_empty() => text,
        names => format!("{text} Still to be rolled for: {names}."),
    }
}

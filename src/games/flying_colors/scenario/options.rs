//! What players may choose as they open a battle: the game's own options, and the scenario's.

use std::sync::Arc;

use toml::Spanned;

use super::file::{File, FleetEntry, OptionEntry, ShipEntry};
use super::{Scenario, fleet_of};
use crate::engine::names::slug;
use crate::engine::{Refusal, ScenarioError, SourceFile, Variant};
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::captain::EntryChoice;
use crate::games::flying_colors::hex::{Berth, Hex};
use crate::games::flying_colors::team::Sharing;
use crate::text::UserText;

const MOST_OPTIONS: usize = 10;
const MOST_ABOUT: usize = 80;

const ALTERNATING: &str = "alternating";
const TEAMS: &str = "teams";
const BY_ADMIRAL: &str = "teams-by-admiral";
const FIRST_BROADSIDE: &str = "first-broadside";
const ANCHOR_LIMITS: &str = "anchor-limits";
const SHORT_SAIL: &str = "short-sail";

pub(super) fn is_the_files_own(variant: &Variant) -> bool {
    variant.id == variant.name()
        && ![ALTERNATING, TEAMS, BY_ADMIRAL, FIRST_BROADSIDE, ANCHOR_LIMITS, SHORT_SAIL]
            .contains(&variant.name())
}

fn entry_id(fleet: &FleetEntry) -> String {
    format!("{}-entry", slug(fleet.nation.get_ref()))
}

fn ship_id(ship: &ShipEntry) -> String {
    slug(ship.called.as_ref().unwrap_or(&ship.name).get_ref())
}

pub(super) fn offered(
    source: SourceFile,
    file: &File,
    board: &Board,
) -> Result<Vec<Variant>, ScenarioError> {
    let has_squadrons = board.terms.fleets.len() < board.admirals.len();
    let general = [
        (true, ALTERNATING, "By the book: the sides take turns, a command at a time"),
        (true, TEAMS, "Up to three players a side, with the van, centre and rear"),
        (has_squadrons, BY_ADMIRAL, "A player for each admiral"),
        (!file.first_broadside, FIRST_BROADSIDE, "Each broadside's first shot has +2 firepower"),
        (
            file.anchoring,
            ANCHOR_LIMITS,
            "A ship anchors twice at most, and swings no more than half round",
        ),
    ];
    let mut all: Vec<_> =
        general.iter().filter(|it| it.0).map(|&(_, id, about)| Variant::new(id, about)).collect();
    if let Some(extra) = file.option.get(MOST_OPTIONS) {
        return Err(source.fault(&extra.id, format!("a battle has at most {MOST_OPTIONS} options")));
    }
    for OptionEntry { id, about, .. } in &file.option {
        let name = source.id(id)?;
        if general.iter().any(|it| it.1 == name) || all.iter().any(|it| it.id == name) {
            return Err(source.fault(id, "there is already an option of that name"));
        }
        if about.chars().count() > MOST_ABOUT {
            return Err(source.fault(id, format!("`about` holds {MOST_ABOUT} characters at most")));
        }
        all.push(Variant::new(name, UserText::new(about).to_string()));
    }
    // A file that is older than this option may have one of its own by the same name.
    if all.iter().all(|it| it.id != SHORT_SAIL) {
        all.push(Variant::new(
            SHORT_SAIL,
            "Ships may carry short sail: slow, but harder to hit aloft",
        ));
    }
    for fleet in &file.fleet {
        if let Some(([from, to], entry)) = fleet.entry_columns.zip(fleet.entry.as_ref()) {
            let hex = entry.get_ref().split('/').next().unwrap_or_default();
            let about = format!(
                "The {} entry hex if they order none, in columns {from} to {to} of that row",
                fleet.nation.get_ref()
            );
            all.push(Variant::new(format!("{}={hex}", entry_id(fleet)), about));
        }
        for ship in &fleet.ships {
            if let Some((near, at)) = ship.anywhere.as_ref().zip(ship.at.as_ref()) {
                let about = format!(
                    "Where she starts, within {} of {}",
                    near.within,
                    UserText::new(&near.of)
                );
                all.push(Variant::new(format!("{}={}", ship_id(ship), at.get_ref()), about));
            }
        }
    }
    Ok(all)
}

/// Changes the file as one of its own options says. Any other id leaves it as it is.
pub(super) fn apply_to_file(
    source: SourceFile,
    file: &mut File,
    id: &str,
) -> Result<(), ScenarioError> {
    let Some((id, value)) = id.split_once('=') else { return take_option(source, file, id) };
    for fleet in &mut file.fleet {
        if entry_id(fleet) == id {
            choose_entry(fleet, value).map_err(ScenarioError::new)?;
        }
        let placed =
            fleet.ships.iter_mut().filter(|ship| ship.anywhere.is_some() && ship_id(ship) == id);
        for at in placed.filter_map(|ship| ship.at.as_mut()) {
            let heading = at.get_ref().split_once('/').filter(|_| !value.contains(['/', '-']));
            *at.get_mut() =
                heading.map_or(value.to_owned(), |(_, heading)| format!("{value}/{heading}"));
        }
    }
    Ok(())
}

fn take_option(source: SourceFile, file: &mut File, id: &str) -> Result<(), ScenarioError> {
    let Some(option) = file.option.iter().find(|it| it.id.get_ref().trim() == id).cloned() else {
        return Ok(());
    };
    file.sheets = option.sheets.unwrap_or_else(|| file.sheets.clone());
    file.rules = option.rules.unwrap_or_else(|| file.rules.clone());
    file.turns = option.turns.or(file.turns.take());
    file.par = option.par;
    file.note = option.note.or(file.note.take());
    file.wind = option.wind.unwrap_or(file.wind);
    for change in option.fleet {
        let nth = fleet_of(source, file, &change.nation)?;
        let fleet = &mut file.fleet[nth];
        let last = fleet.ships.iter().rposition(|ship| !ship.enters());
        let rear = last.map_or(fleet.ships.len(), |last| last + 1);
        fleet.ships.splice(rear..rear, change.ships);
        fleet.entry = change.entry.or(fleet.entry.take());
        fleet.rules = change.rules.unwrap_or_else(|| fleet.rules.clone());
    }
    Ok(())
}

/// A ship that may start anywhere near another must do so.
pub(super) fn check_berths(
    source: SourceFile,
    file: &File,
    board: &Board,
) -> Result<(), ScenarioError> {
    let mut ships = board.ships.iter();
    for fleet in &file.fleet {
        let placed: Vec<_> = fleet.ships.iter().zip(ships.by_ref()).collect();
        for (entry, ship) in &placed {
            let Some(near) = &entry.anywhere else { continue };
            let guide = placed.iter().find(|(other, _)| ship_id(other) == slug(&near.of));
            let (_, guide) = guide
                .ok_or_else(|| source.fault(&entry.name, "`of` names no ship of her fleet"))?;
            if guide.berth.distance(ship.berth) > near.within {
                let cause =
                    format!("{} must start within {} of {}", ship.name, near.within, guide.name);
                return Err(source.fault(&entry.name, cause));
            }
        }
    }
    Ok(())
}

pub(super) fn entry_choice(fleet: &FleetEntry) -> Option<EntryChoice> {
    let usual: Berth = fleet.entry.as_ref()?.get_ref().parse().ok()?;
    Some(EntryChoice { through: usual.bow, columns: fleet.entry_columns?, is_open: true })
}

fn choose_entry(fleet: &mut FleetEntry, typed: &str) -> Result<(), String> {
    let Some((choice, entry)) = entry_choice(fleet).zip(fleet.entry.as_mut()) else {
        return Ok(());
    };
    let usual: Berth = entry.get_ref().parse()?;
    let [first, last] = choice.ends();
    let is_allowed = |hex: &Hex| choice.hexes().any(|it| it == *hex);
    let chosen = typed
        .parse()
        .ok()
        .filter(is_allowed)
        .ok_or(format!("the entry is a hex from {first} to {last}"))?;
    *entry = Spanned::new(entry.span(), format!("{chosen}/{}", usual.heading));
    Ok(())
}

/// Takes one of the game's own options. Any other id changes nothing.
pub(super) fn apply_to_board(board: &mut Board, id: &str) {
    match id {
        ALTERNATING => Arc::make_mut(&mut board.terms).alternating = true,
        FIRST_BROADSIDE => Arc::make_mut(&mut board.terms).first_broadside = true,
        ANCHOR_LIMITS => Arc::make_mut(&mut board.terms).anchor_limits = true,
        SHORT_SAIL => Arc::make_mut(&mut board.terms).short_sail = true,
        TEAMS => board.share_out(Sharing::ByDivision),
        BY_ADMIRAL => board.share_out(Sharing::ByAdmiral),
        _ => {}
    }
}

impl Scenario {
    pub fn vary(&self, id: &str) -> Result<Self, Refusal> {
        let taken = [&self.taken[..], &[id.to_owned()]].concat();
        if [TEAMS, BY_ADMIRAL].iter().all(|way| taken.iter().any(|it| it == way)) {
            return Err(Refusal::new(format!("Choose `{TEAMS}` or `{BY_ADMIRAL}`, not both.")));
        }
        Self::read_with(&self.text, taken).map_err(|error| {
            Refusal::new(format!(
                "“{}” will not do: {}.",
                UserText::echo(id),
                UserText::new(error.cause)
            ))
        })
    }
}

//! Reading a scenario file into an opening position.

mod deploy;
mod file;
mod options;
pub mod stock;

use std::sync::Arc;

use toml::Spanned;

use super::board::{Board, Fleet, Post, Terms};
use super::hex::Sheets;
use super::ship::{FleetId, Name};
use super::tables::Tables;
use super::team::Officer;
use super::terrain::{Shoal, Terrain};
use crate::engine::{Mistakes, ScenarioError, Side, SourceFile, Variant};
use crate::games::flying_colors::names::fold;
use crate::text::is_name_character;
use file::{File, FleetEntry, Grounding};

pub const LONGEST_NAME: usize = 30;
/// In one fleet.
pub const MOST_SHIPS: usize = 60;
const MOST_AREAS: usize = 40;

macro_rules! files {
    ($($id:literal),* $(,)?) => { &[$(include_str!(concat!("../../../../scenarios/", $id, ".toml"))),*] };
}

/// The best battles to start with, and then the rest by date.
pub const BUILT_IN: &[&str] = files![
    "sadras",
    "providien",
    "quiberon-bay",
    "ushant-1",
    "rhode-island",
    "saint-lucia",
    "grenada",
    "moonlight-battle",
    "porto-praya",
    "fort-royal",
    "doggersbank",
    "saintes-1",
    "saintes-2",
    "negapatam",
    "trincomalee",
    "cuddalore",
    "san-nicolas",
    "jaguari-creek",
];

/// A battle, ready to start.
#[derive(Clone)]
pub struct Scenario {
    pub id: String,
    /// A word of warning for the picker.
    pub note: Option<String>,
    pub story: String,
    pub opening: Board,
    pub variants: Vec<Variant>,
    /// What its author should know of how it was read.
    pub remarks: Vec<String>,
    text: Arc<str>,
    /// The ids of the variants in force.
    taken: Vec<String>,
}

impl Scenario {
    pub fn read(text: &str) -> Result<Self, ScenarioError> {
        let scenario = Self::read_with(&text.into(), Vec::new())?;
        // A mistake in an option is found now, while it can be given its line. A test takes every
        // built-in option, which saves reading those files again at each start.
        if BUILT_IN.contains(&text) {
            return Ok(scenario);
        }
        let mut mistakes = Mistakes::default();
        for option in scenario.variants.iter().filter(|it| options::is_the_files_own(it)) {
            mistakes.note(Self::read_with(&scenario.text, vec![option.id.clone()]));
        }
        mistakes.or(Ok(scenario))
    }

    fn read_with(text: &Arc<str>, taken: Vec<String>) -> Result<Self, ScenarioError> {
        SourceFile(text).check(|file, mistakes| Self::build(text, file, taken, mistakes))
    }

    /// Where there is a mistake, something stands in for the value, so that the rest is checked.
    fn build(
        text: &Arc<str>,
        mut file: File,
        taken: Vec<String>,
        mistakes: &mut Mistakes,
    ) -> Result<Self, ScenarioError> {
        let source = SourceFile(text);
        taken.iter().try_for_each(|id| options::apply_to_file(source, &mut file, id))?;
        let id = mistakes.note(source.id(&file.id)).unwrap_or_default();
        let note = file.note.as_ref().and_then(|note| mistakes.note(caption(source, note)));
        let [first, second] = &file.fleet[..] else {
            return Err(ScenarioError::new("a battle needs exactly two [[fleet]] sections"));
        };
        let terms = terms(source, &file, [first, second], mistakes)?;
        let mut board = Board {
            officers: FleetId::BOTH
                .map(|it| Officer::in_chief(it, &terms.fleets[it.index()].nation))
                .into(),
            terms: Arc::new(terms),
            tables: Tables::built_in().map_err(ScenarioError::new)?,
            turn: 1,
            wind: file.wind,
            ships: Vec::new(),
            admirals: Vec::new(),
            commands: Vec::new(),
            ties: Vec::new(),
            shots: Vec::new(),
            legs: Vec::new(),
            last_fire: None,
            ending: None,
            round: None,
            goes: 0,
            lead: Default::default(),
        };
        let remarks = deploy::deploy(source, &mut board, [first, second], mistakes);
        // This check pairs the file's ships with the board's, so it needs them all.
        if mistakes.count() == 0 {
            mistakes.note(options::check_berths(source, &file, &board));
        }
        let variants = options::offered(source, &file, &board)?;
        if mistakes.count() == 0 {
            taken.iter().for_each(|id| options::apply_to_board(&mut board, id));
        }
        if file.rules.new_pass_every.is_some() {
            let ships = board.ships.iter().filter(|ship| !ship.is_battery());
            let posts = ships.map(|it| Post {
                berth: it.berth,
                presence: it.presence,
                anchored: it.anchored,
            });
            Arc::make_mut(&mut board.terms).posts = posts.collect();
        }
        let (story, text) = (file.story, text.clone());
        Ok(Self { id, note, story, opening: board, variants, remarks, text, taken })
    }
}

/// Names are shown without escaping, so they may hold nothing that Discord would act on. A mistake
/// is put on the line of `at`.
fn name(source: SourceFile, at: &Spanned<String>, name: &str) -> Result<Name, ScenarioError> {
    let name = name.trim();
    let is_plain = name.chars().count() <= LONGEST_NAME
        && name.chars().all(is_name_character)
        && !fold(name).is_empty();
    let cause =
        format_args!("a name is up to {LONGEST_NAME} letters, digits, spaces, full stops, ' and -");
    source.ensure(is_plain, at, cause).map(|()| name.into())
}

/// A title or a note, which is a name that may also hold commas.
pub fn caption(source: SourceFile, text: &Spanned<String>) -> Result<String, ScenarioError> {
    name(source, text, &text.get_ref().replace(',', " ")).map(|_| text.get_ref().trim().to_owned())
}

/// The place in the file of this nation's fleet.
fn fleet_of(
    source: SourceFile,
    file: &File,
    nation: &Spanned<String>,
) -> Result<usize, ScenarioError> {
    let found =
        file.fleet.iter().position(|it| fold(it.nation.get_ref()) == fold(nation.get_ref()));
    found.ok_or_else(|| source.fault(nation, "neither fleet is of that nation"))
}

fn terms(
    source: SourceFile,
    file: &File,
    [first, second]: [&FleetEntry; 2],
    mistakes: &mut Mistakes,
) -> Result<Terms, ScenarioError> {
    let (ours, theirs) = (&first.rules, &second.rules);
    for (clash, cause) in [
        (
            fold(first.nation.get_ref()) == fold(second.nation.get_ref()),
            "the two fleets need different nations",
        ),
        (
            ours.must.is_some() && theirs.must.is_some(),
            "only one fleet can have a `must`: the other wins if it fails",
        ),
        (
            ours.first_initiative && theirs.first_initiative,
            "only one fleet can have the first initiative",
        ),
    ] {
        mistakes.note(source.ensure(!clash, &second.nation, cause));
    }
    if file.rules.new_pass_every.is_some_and(|turns| turns == 0 || file.turns.is_none()) {
        let cause = "new_pass_every needs to be 1 or more, and the battle a turn limit";
        mistakes.add(ScenarioError::new(cause));
    }
    let turns = file.turns.as_ref().map(|turns| source.within(turns, "turns", 1..=200));
    let sides = [first, second].map(|fleet| Side::named(fleet.nation.get_ref().trim()));
    let sheets = file.sheets.get_ref().parse::<Sheets>();
    let sheets = mistakes.note(sheets.map_err(|why| source.fault(&file.sheets, why)));
    Ok(Terms {
        title: mistakes.note(caption(source, &file.title)).unwrap_or_default().into(),
        year: file.year,
        turns: turns.and_then(|turns| mistakes.note(turns)),
        sheets: sheets.map_or_else(|| "ABCD".parse().map_err(ScenarioError::new), Ok)?,
        fleets: [first, second].map(|entry| fleet(source, entry, mistakes)),
        anchoring: file.anchoring,
        first_broadside: file.first_broadside,
        anchor_limits: false,
        short_sail: false,
        alternating: false,
        in_campaign: false,
        rules: file.rules.clone(),
        terrain: mistakes.note(terrain(source, file)).unwrap_or_default(),
        current: file.current,
        usual_wind: file.wind.speed,
        posts: Vec::new(),
        par: file.par.as_ref().and_then(|par| mistakes.note(source.par(par, &sides))),
    })
}

fn fleet(source: SourceFile, entry: &FleetEntry, mistakes: &mut Mistakes) -> Fleet {
    let nation = &entry.nation;
    if let Some(convoy) = &entry.rules.convoy {
        mistakes.note(name(source, nation, &convoy.name));
    }
    let audacity = source.within(&entry.audacity, "audacity", 0..=9);
    Fleet {
        // The stand-in keeps a later mistake readable: "no such ship of that name is known".
        nation: mistakes.note(name(source, nation, nation.get_ref())).unwrap_or("such".into()),
        audacity: mistakes.note(audacity).unwrap_or_default() as u8,
        rules: entry.rules.clone(),
        batteries_on: entry.batteries_on,
        entry: options::entry_choice(entry),
    }
}

fn terrain(source: SourceFile, file: &File) -> Result<Terrain, ScenarioError> {
    if file.land.len() + file.shoals.len() > MOST_AREAS {
        return Err(ScenarioError::new(format!(
            "a battle has at most {MOST_AREAS} areas of land and shoal"
        )));
    }
    let fleet = |nation| fleet_of(source, file, nation).map(|nth| FleetId::BOTH[nth]);
    let shoals = file.shoals.iter().map(|shoal| {
        Ok(Shoal {
            area: shoal.area.clone(),
            modifier: if let Grounding::Modifier(modifier) = shoal.grounding {
                Some(modifier)
            } else {
                None
            },
            known_to: shoal.known_to.as_ref().map(fleet).transpose()?,
        })
    });
    Ok(Terrain { land: file.land.clone(), shoals: shoals.collect::<Result<_, ScenarioError>>()? })
}

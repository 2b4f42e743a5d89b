//! Reading a scenario file into an opening position.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use super::board::{Board, Fleet, Terms};
use super::counter::Counter;
use super::hex::{Berth, Sheets};
use super::ship::{Admiral, AdmiralId, Broadsides, Colours, FleetId, Health, Name, Presence, Sail, Ship, ShipId};
use super::tables::{Registered, Tables, register};
use super::wind::Wind;
use crate::engine::ScenarioError;
use crate::engine::names::{Found, find, fold};

const MOST_SHIPS: usize = 60;
const MOST_NAME: usize = 30;

pub struct Scenario {
    pub id: String,
    pub story: String,
    pub opening: Board,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "game")]
    _game: String,
    id: Spanned<String>,
    title: Spanned<String>,
    year: u16,
    #[serde(default)]
    story: String,
    turns: Option<Spanned<u32>>,
    sheets: Spanned<String>,
    wind: Wind,
    #[serde(default)]
    anchoring: bool,
    #[serde(default)]
    first_broadside: bool,
    fleet: Vec<FleetEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FleetEntry {
    nation: Spanned<String>,
    audacity: Spanned<u32>,
    ships: Vec<ShipEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ShipEntry {
    name: Spanned<String>,
    at: Spanned<String>,
    counter: Option<Counter>,
    admiral: Option<Spanned<String>>,
    #[serde(default)]
    flagship: bool,
    #[serde(default)]
    anchored: bool,
}

impl Scenario {
    pub fn read(text: &str) -> Result<Self, ScenarioError> {
        let file: File = toml::from_str(text).map_err(|error| ScenarioError::from_toml(text, &error))?;
        let source = Source(text);
        let [first, second] = &file.fleet[..] else {
            return Err(ScenarioError::new("a battle needs exactly two [[fleet]] sections"));
        };
        if fold(first.nation.get_ref()) == fold(second.nation.get_ref()) {
            return Err(source.fault(second.nation.span(), "the two fleets need different nations"));
        }
        let terms = Terms {
            title: source.name(file.title.span(), file.title.get_ref())?,
            year: file.year,
            turns: file.turns.as_ref().map(|turns| source.number(turns, "turns", 1..=200)).transpose()?,
            sheets: file.sheets.get_ref().parse::<Sheets>().map_err(|why| source.fault(file.sheets.span(), why))?,
            fleets: [source.fleet(first)?, source.fleet(second)?],
            anchoring: file.anchoring,
            first_broadside: file.first_broadside,
        };
        let mut board = Board {
            terms: Arc::new(terms),
            tables: Tables::built_in().map_err(ScenarioError::new)?,
            turn: 1,
            wind: file.wind,
            ships: Vec::new(),
            admirals: Vec::new(),
            commands: Vec::new(),
            ties: Vec::new(),
            shots: Vec::new(),
            last_fire: None,
            ending: None,
        };
        source.deploy(&mut board, FleetId::First, first)?;
        source.deploy(&mut board, FleetId::Second, second)?;
        Ok(Self { id: source.id(&file.id)?, story: file.story, opening: board })
    }
}

/// The file's text, so that a mistake can be given its line.
struct Source<'t>(&'t str);

impl Source<'_> {
    fn fault(&self, span: Range<usize>, cause: impl Into<String>) -> ScenarioError {
        ScenarioError::at(self.0, span.start, cause)
    }

    fn id(&self, id: &Spanned<String>) -> Result<String, ScenarioError> {
        let plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
        match id.get_ref() {
            text if (1..=40).contains(&text.len()) && text.chars().all(plain) => Ok(text.clone()),
            _ => Err(self.fault(id.span(), "an id is up to 40 lower-case letters, digits and hyphens")),
        }
    }

    /// Names are shown without escaping, so they may hold nothing that Discord would act on.
    fn name(&self, span: Range<usize>, name: &str) -> Result<Name, ScenarioError> {
        let name = name.trim();
        let plain = |c: char| c.is_alphanumeric() || " .'-".contains(c);
        if name.chars().count() > MOST_NAME || !name.chars().all(plain) || fold(name).is_empty() {
            let cause = format!("a name is up to {MOST_NAME} letters, digits, spaces, full stops, ' and -");
            return Err(self.fault(span, cause));
        }
        Ok(name.into())
    }

    fn number(&self, value: &Spanned<u32>, what: &str, range: RangeInclusive<u32>) -> Result<u32, ScenarioError> {
        let cause = || format!("{what} must be from {} to {}", range.start(), range.end());
        Some(*value.get_ref()).filter(|n| range.contains(n)).ok_or_else(|| self.fault(value.span(), cause()))
    }

    fn fleet(&self, entry: &FleetEntry) -> Result<Fleet, ScenarioError> {
        Ok(Fleet {
            nation: self.name(entry.nation.span(), entry.nation.get_ref())?,
            audacity: self.number(&entry.audacity, "audacity", 0..=9)? as u8,
        })
    }

    fn deploy(&self, board: &mut Board, fleet: FleetId, entry: &FleetEntry) -> Result<(), ScenarioError> {
        if !(1..=MOST_SHIPS).contains(&entry.ships.len()) {
            return Err(self.fault(entry.nation.span(), format!("a fleet has from 1 to {MOST_SHIPS} ships")));
        }
        for listed in &entry.ships {
            let ship = self.ship(board, fleet, listed)?;
            if let Some(admiral) = &listed.admiral {
                board.admirals.push(self.admiral(board, &ship, admiral, listed.flagship)?);
            }
            board.ships.push(ship);
        }
        if board.admirals.iter().filter(|admiral| admiral.fleet == fleet && admiral.in_chief).count() != 1 {
            return Err(self.fault(entry.nation.span(), "a fleet needs one ship with an admiral and flagship = true"));
        }
        Ok(())
    }

    fn ship(&self, board: &Board, fleet: FleetId, entry: &ShipEntry) -> Result<Ship, ScenarioError> {
        let listed = entry.name.get_ref().trim();
        let (counter, registered) = match entry.counter {
            Some(counter) => (counter, None),
            None => self.registered(&board.fleet(fleet).nation, &entry.name).map(|it| (it.counter, Some(it)))?,
        };
        let name = registered.map_or(listed, |it| &it.name);
        let name = self.name(entry.name.span(), name.strip_suffix("-b").unwrap_or(name))?;
        if board.roster(fleet).any(|ship| fold(&ship.name) == fold(&name)) {
            return Err(self.fault(entry.name.span(), format!("this fleet already has a {name}")));
        }
        let id = ShipId(board.ships.len() as u8);
        let misplaced = |cause: String| self.fault(entry.at.span(), cause);
        let mut berth: Berth = entry.at.get_ref().parse().map_err(misplaced)?;
        if let Some(registered) = registered {
            berth.long = registered.hexes > 1;
        }
        if !board.terms.sheets.contains(berth.bow) {
            return Err(misplaced(format!("{} is not on this scenario's sheets", berth.bow)));
        }
        if let Some(other) = board.in_the_way(id, berth) {
            return Err(misplaced(format!("{name} would share a hex with {}", board[other].name)));
        }
        Ok(Ship {
            id,
            name,
            fleet,
            guns: registered.map(|it| it.guns),
            counter,
            berth,
            wake: Vec::new(),
            presence: Presence::OnMap,
            colours: Colours::Own,
            sail: Sail::Plain,
            hull_hits: 0,
            rigging_hits: 0,
            marine_hits: 0,
            dismasted: false,
            burning: false,
            anchored: entry.anchored,
            moved: false,
            adrift: false,
            fired: Broadsides::default(),
            ever_fired: Broadsides::default(),
        })
    }

    fn registered(&self, nation: &str, name: &Spanned<String>) -> Result<&'static Registered, ScenarioError> {
        let listed = name.get_ref().trim();
        let navy = register().map_err(ScenarioError::new)?.iter().filter(|it| fold(&it.nation) == fold(nation));
        let namesakes = navy.clone().filter(|it| fold(&it.name) == fold(listed));
        let same_counter = |it: &&Registered| it.name.ends_with("-b") == listed.ends_with("-b");
        namesakes.clone().find(same_counter).or(namesakes.clone().next()).ok_or_else(|| {
            let hint = match find(listed, navy.map(|it| (&it.name, &it.name))) {
                Found::One(near) | Found::Nothing { nearest: Some(near) } => format!("did you mean {near}? Otherwise "),
                _ => String::new(),
            };
            let remedy = "give her values, such as counter = \"3 11 4 / 5 11 3 / 5\"";
            self.fault(name.span(), format!("no {nation} ship of that name is known; {hint}{remedy}"))
        })
    }

    fn admiral(
        &self,
        board: &Board,
        ship: &Ship,
        entry: &Spanned<String>,
        in_chief: bool,
    ) -> Result<Admiral, ScenarioError> {
        let (name, values) = entry.get_ref().trim().rsplit_once(' ').unwrap_or_default();
        let digit = |text: &str| text.parse::<u8>().ok().filter(|&n| n <= 20);
        let values: Option<Vec<u8>> = values.split('-').map(digit).collect();
        let Some(&[rank, range, quality]) = values.as_deref() else {
            return Err(self.fault(entry.span(), "an admiral is a name and Rank-Range-Quality, such as Hughes 3-7-3"));
        };
        Ok(Admiral {
            id: AdmiralId(board.admirals.len() as u8),
            name: self.name(entry.span(), name)?,
            fleet: ship.fleet,
            rank,
            range: range.into(),
            quality,
            vp: rank + quality,
            in_chief,
            aboard: ship.id,
            health: Health::Well,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SADRAS: &str = include_str!("../../../scenarios/sadras.toml");

    fn mistake(right: &str, wrong: &str) -> (usize, String) {
        assert!(SADRAS.contains(right));
        let error = Scenario::read(&SADRAS.replacen(right, wrong, 1)).err().unwrap();
        let line = SADRAS.lines().position(|line| line.contains(right)).unwrap() + 1;
        assert_eq!(error.line, Some(line), "{error}");
        (line, error.cause)
    }

    #[test]
    fn at_sadras_both_lines_head_4_and_lie_26_columns_apart() {
        let board = Scenario::read(SADRAS).unwrap().opening;
        assert_eq!(FleetId::BOTH.map(|fleet| board.roster(fleet).count()), [9, 12]);
        assert!(board.ships.iter().all(|ship| ship.berth.heading.number() == 4));
        assert_eq!(board.gap(), 26);
    }

    #[test]
    fn a_mistake_gets_its_line_and_cause() {
        for (right, wrong, cause) in [
            ("Burford", "Burfrod", "did you mean Burford?"),
            ("B2606-2605", "B2608-2607", "share a hex with Monmouth"),
            ("B2606-2605", "B2606-2604", "next to the bow"),
            ("B2606-2605", "C2606-2605", "not on this scenario's sheets"),
            ("Hughes 3-7-3", "Hughes", "Rank-Range-Quality"),
            ("Hughes 3-7-3", "@here 3-7-3", "a name is"),
            ("toward = 6", "toward = 7", "from 1 to 6"),
            ("turns = 12", "trns = 12", "unknown field"),
            ("turns = 12", "turns = 0", "from 1 to 200"),
            ("\"AB\"", "\"AC\"", "a run of the letters"),
            ("\"Eagle\"", "\"Burford\"", "already has a Burford"),
        ] {
            let (line, said) = mistake(right, wrong);
            assert!(said.contains(cause), "line {line}: {said}");
        }
    }
}

//! A mission's file, its options, and setting it up for a crew.

pub mod contracts;
pub mod options;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use self::contracts::ContractFile;
use super::board::{Board, Freighter, FreighterId, Pilot, PilotId, Terms, Trail, Voyage};
use super::cards::Cards;
use super::pirate::Enemy;
use super::placing::{berth, on_the_edge};
use super::rules::combat::Face;
use super::rules::pay::Rewards;
use super::ship::Ship;
use super::space::{BASE, SIDE, reach};
use crate::engine::{Mistakes, ScenarioError, SeatId, SourceFile};
use crate::text::list;

pub const BUILT_IN: &[&str] = &[include_str!("../../../../scenarios/under-a-black-flag.toml")];

/// What a pilot flies who has no ship of their own.
pub const USUAL_BUILD: &str = "Fighter";
const MOST_PILOTS: i64 = 4;
const MOST_FREIGHTERS: i64 = 5;
const MOST_IN_A_WAVE: i64 = 8;
const MOST_CREDITS: i64 = 100_000;

type Number = Spanned<i64>;
/// One number for each size of crew.
type ByCrew = Spanned<Vec<Number>>;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "game")]
    _game: String,
    id: Spanned<String>,
    title: Spanned<String>,
    story: Spanned<String>,
    success: Option<Spanned<String>>,
    failure: Option<Spanned<String>>,
    pilots: Number,
    ship: Option<Spanned<String>>,
    convoy: ConvoyFile,
    waves: WavesFile,
    enemies: Spanned<BTreeMap<String, Spanned<String>>>,
    rewards: RewardsFile,
    #[serde(default)]
    contracts: Vec<Spanned<ContractFile>>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct ConvoyFile {
    freighters: ByCrew,
    spacing: Number,
    tokens: Number,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct WavesFile {
    pirates: ByCrew,
    hard: Option<ByCrew>,
    resolve: bool,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct RewardsFile {
    mission: Number,
    freighter: Number,
    destroyed_percent: Number,
    kills: Spanned<BTreeMap<String, Number>>,
    bonus_point: Number,
}

/// A mission, ready to be set up for a crew.
#[derive(Clone)]
pub struct Scenario {
    pub id: String,
    pub seats: u8,
    /// One seat flies two ships, and counts as two pilots.
    pub two_ships: bool,
    /// The ship that each pilot is given.
    pub ship: Ship,
    /// Everybody flies that ship, even those who own another.
    pub lent: bool,
    /// Each with its pilot's buyout.
    pub own_ships: BTreeMap<SeatId, (Ship, i64)>,
    /// The file's own, or the contract that was chosen.
    pub mission: Mission,
    /// Those that may be chosen instead, from the gentlest up.
    pub contracts: Vec<Mission>,
}

/// All that a contract may change.
#[derive(Clone)]
pub struct Mission {
    pub story: String,
    freighters: Vec<u8>,
    spacing: f64,
    tokens: u8,
    pub waves: Vec<u8>,
    pub hard_waves: Option<Vec<u8>>,
    /// Its wave is set once the crew is known.
    pub terms: Terms,
}

struct Reader<'a> {
    source: SourceFile<'a>,
    cards: &'static Cards,
}

impl Reader<'_> {
    fn by_crew(
        &self,
        key: &str,
        numbers: &ByCrew,
        pilots: u8,
        most: i64,
    ) -> Result<Vec<u8>, ScenarioError> {
        if !(usize::from(pilots)..=MOST_PILOTS as usize).contains(&numbers.get_ref().len()) {
            return Err(self.source.fault(
                numbers,
                format!("{key} needs a number for each size of crew, from 1 to {pilots}"),
            ));
        }
        numbers
            .get_ref()
            .iter()
            .map(|number| Ok(self.source.within(number, key, 1..=most)? as u8))
            .collect()
    }

    fn enemies(
        &self,
        table: &Spanned<BTreeMap<String, Spanned<String>>>,
    ) -> Result<[Enemy; 10], ScenarioError> {
        let keys = Face::all().map(|face| face.to_string().to_lowercase());
        if let Some((_, line)) = table.get_ref().iter().find(|(key, _)| !keys.contains(key)) {
            return Err(self
                .source
                .fault(line, "the die has no such face; use 1 to 8, blank or critical"));
        }
        let enemy = |key: &String| {
            let missing = || {
                self.source.fault(
                    table,
                    format!("the enemies need a line like {key} = \"Marauder +2 Hull\""),
                )
            };
            let line = table.get_ref().get(key).ok_or_else(missing)?;
            Enemy::read(self.cards, line.get_ref()).map_err(|cause| self.source.fault(line, cause))
        };
        let enemies: Vec<Enemy> = keys.iter().map(enemy).collect::<Result<_, _>>()?;
        Ok(std::array::from_fn(|side| enemies[side].clone()))
    }

    fn rewards(&self, file: &RewardsFile) -> Result<Rewards, ScenarioError> {
        let credits = |key, value| self.source.within(value, key, 0..=MOST_CREDITS);
        let classes = || self.cards.pirates.iter().map(|class| &class.name);
        let mut kills = BTreeMap::new();
        for (name, bounty) in file.kills.get_ref() {
            let unknown =
                || self.source.fault(bounty, format!("a pirate is a {}", list(classes(), "or")));
            let class =
                classes().find(|class| class.eq_ignore_ascii_case(name)).ok_or_else(unknown)?;
            kills.insert(class.clone(), credits("a kill", bounty)?);
        }
        if let Some(class) = classes().find(|class| !kills.contains_key(*class)) {
            return Err(self
                .source
                .fault(&file.kills, format!("kills needs a price like {class} = 3000")));
        }
        Ok(Rewards {
            mission: credits("mission", &file.mission)?,
            freighter: credits("freighter", &file.freighter)?,
            destroyed_percent: self.source.within(
                &file.destroyed_percent,
                "destroyed_percent",
                0..=100,
            )?,
            kills,
            bonus_point: self.source.within(
                &file.bonus_point,
                "bonus_point",
                0..=MOST_CREDITS / 100,
            )?,
        })
    }

    fn mission(&self, file: &File, seats: u8) -> Result<Mission, ScenarioError> {
        let File { convoy, waves, .. } = file;
        let freighters = self.by_crew("freighters", &convoy.freighters, seats, MOST_FREIGHTERS)?;
        // They stand at least Range 1 apart, and more than Range 1 from the sides.
        let gaps = i64::from(freighters.iter().copied().max().unwrap_or(1) - 1).max(1);
        let widest = ((SIDE - 2.0 * reach(1) + BASE) as i64 - 1) / gaps;
        let epilogue = |key, text: &Option<_>| {
            text.as_ref().map(|text| self.source.text(text, key, 1..=300)).transpose()
        };
        let hard = waves.hard.as_ref().map(|it| self.by_crew("hard", it, seats, MOST_IN_A_WAVE));
        Ok(Mission {
            story: self.source.text(&file.story, "story", 1..=800)?,
            freighters,
            spacing: self.source.within(&convoy.spacing, "spacing", reach(1) as i64..=widest)?
                as f64,
            tokens: self.source.within(&convoy.tokens, "tokens", 0..=MOST_PILOTS)? as u8,
            waves: self.by_crew("pirates", &waves.pirates, seats, MOST_IN_A_WAVE)?,
            hard_waves: hard.transpose()?,
            terms: Terms {
                title: self.source.title(&file.title)?,
                success: epilogue("success", &file.success)?.unwrap_or_default(),
                failure: epilogue("failure", &file.failure)?.unwrap_or_default(),
                enemies: self.enemies(&file.enemies)?,
                wave: 0,
                resolve: waves.resolve,
                rewards: self.rewards(&file.rewards)?,
                contract: None,
                next: None,
            },
        })
    }

    fn ship(&self, named: Option<&Spanned<String>>) -> Result<Ship, ScenarioError> {
        let build = self.cards.build(named.map_or(USUAL_BUILD, |name| name.get_ref()));
        build.map(|build| Ship::stock(self.cards, build)).ok_or_else(|| {
            let cause = format!(
                "ship is {}",
                list(self.cards.builds.iter().map(|build| &build.name), "or")
            );
            named.map_or_else(|| ScenarioError::new(&cause), |name| self.source.fault(name, &cause))
        })
    }
}

impl Scenario {
    pub fn read(text: &str) -> Result<Self, ScenarioError> {
        SourceFile(text).check(|file, mistakes| Self::build(SourceFile(text), file, mistakes))
    }

    fn build(
        source: SourceFile,
        file: File,
        mistakes: &mut Mistakes,
    ) -> Result<Self, ScenarioError> {
        let reader = Reader { source, cards: Cards::built_in().map_err(ScenarioError::new)? };
        let id = mistakes.note(source.id(&file.id)).unwrap_or_default();
        let seats = source.within(&file.pilots, "pilots", 1..=MOST_PILOTS)? as u8;
        let (mission, contracts) = contracts::read(&reader, &file, seats)?;
        Ok(Self {
            id,
            seats,
            two_ships: false,
            ship: reader.ship(file.ship.as_ref())?,
            lent: file.ship.is_some(),
            own_ships: BTreeMap::new(),
            mission,
            contracts,
        })
    }

    pub fn set_up(&self, seats: &[SeatId]) -> Board {
        let crew: Vec<(PilotId, SeatId)> = match seats {
            &[seat] if self.two_ships => vec![(PilotId(1), seat), (PilotId(2), seat)],
            _ => seats.iter().map(|&seat| (PilotId(seat.0 + 1), seat)).collect(),
        };
        let for_crew =
            |numbers: &[u8]| numbers.iter().take(crew.len()).next_back().copied().unwrap_or(1);
        let mission = &self.mission;
        let count = for_crew(&mission.freighters);
        let x = |nth| SIDE / 2.0 + mission.spacing * (f64::from(nth) - f64::from(count - 1) / 2.0);
        let places: Vec<f64> = (0..count).map(x).collect();
        let freighter = |nth: u8| Freighter {
            id: FreighterId(nth + 1),
            at: on_the_edge(x(nth)),
            voyage: Voyage::UnderWay,
            trail: Trail::default(),
        };
        let pilot = |(nth, &(id, seat)): (usize, &(PilotId, SeatId))| {
            // A player's second ship is borrowed.
            let own = self.own_ships.get(&seat).filter(|_| id.0 == seat.0 + 1);
            let mut ship = own.map_or(&self.ship, |(ship, _)| ship).clone();
            ship.pose.at = berth(&places, nth);
            Pilot {
                buyout: own.map(|&(_, buyout)| buyout),
                ..Pilot::new(id, seat, ship, nth < mission.tokens.into())
            }
        };
        Board {
            terms: Arc::new(Terms { wave: for_crew(&mission.waves), ..mission.terms.clone() }),
            round: 1,
            phase: 0,
            moment: 0,
            waves: 0,
            pilots: crew.iter().enumerate().map(pilot).collect(),
            freighters: (0..count).map(freighter).collect(),
            pirates: Vec::new(),
            ending: None,
        }
    }
}

//! A campaign's file: its battles in order, and the ships that can be rolled for after each.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::squadron::Hull;
use crate::engine::names::{Found, find, fold};
use crate::engine::par::Par;
use crate::engine::{Mistakes, Refusal, ScenarioError, SourceFile, Variant};
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::scenario::{BUILT_IN, LONGEST_NAME, Scenario, caption, stock};
use crate::games::flying_colors::ship::FleetId;
use crate::games::flying_colors::side;
use crate::text::{UserText, is_name_character};

const MOST_BATTLES: usize = 20;
const MOST_REINFORCEMENTS: usize = 20;
const TURN_CAP: &str = "turn-cap";
/// The battles' own options that can hold for a whole campaign.
const LASTING: [&str; 4] = ["alternating", "teams", "first-broadside", "short-sail"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "game")]
    _game: String,
    id: Spanned<String>,
    title: Spanned<String>,
    #[serde(default)]
    story: String,
    par: Option<Spanned<String>>,
    battle: Vec<Spanned<BattleEntry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BattleEntry {
    scenario: Option<Spanned<String>>,
    /// A whole scenario file, for a battle that is not built in.
    file: Option<Spanned<String>>,
    #[serde(default)]
    reinforcements: BTreeMap<String, Vec<Spanned<String>>>,
}

/// One battle of a campaign, as scheduled.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fixture {
    pub title: String,
    /// Its scenario file.
    pub text: String,
    /// Each fleet's, which can be rolled for once it has been fought.
    pub reinforcements: [Vec<Hull>; 2],
}

/// A campaign's battles in order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Schedule {
    pub title: String,
    pub fixtures: Vec<Fixture>,
    pub turn_cap: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub par: Option<Par>,
}

/// A campaign's scenario: its schedule, and its first battle ready to start.
#[derive(Clone)]
pub struct CampaignScenario {
    pub id: String,
    pub story: String,
    pub schedule: Schedule,
    pub first: Scenario,
}

impl CampaignScenario {
    pub fn read(text: &str) -> Result<Self, ScenarioError> {
        SourceFile(text).check(|file, mistakes| Self::build(SourceFile(text), file, mistakes))
    }

    fn build(
        source: SourceFile,
        file: File,
        mistakes: &mut Mistakes,
    ) -> Result<Self, ScenarioError> {
        let id = mistakes.note(source.id(&file.id)).unwrap_or_default();
        let title = mistakes.note(caption(source, &file.title)).unwrap_or_default();
        if !(2..=MOST_BATTLES).contains(&file.battle.len()) {
            let cause = format!("a campaign has from 2 to {MOST_BATTLES} [[battle]] sections");
            return Err(ScenarioError::new(cause));
        }
        let (mut first, mut fixtures): (Option<Scenario>, _) = (None, Vec::new());
        for entry in &file.battle {
            let Some((text, scenario)) = mistakes.note(battle(source, entry)) else { continue };
            let nations =
                |board: &Board| FleetId::BOTH.map(|fleet| board.fleet(fleet).nation.clone());
            let pattern = &first.as_ref().unwrap_or(&scenario).opening;
            if nations(&scenario.opening) != nations(pattern) {
                let [ours, theirs] = FleetId::BOTH.map(|fleet| pattern.fleet(fleet).people());
                let cause = format!(
                    "every battle needs the {ours} as its first fleet and the {theirs} as its \
                     second"
                );
                mistakes.add(source.fault(entry, cause));
                continue;
            }
            let reinforcements = reinforcements(source, &scenario.opening, entry, mistakes);
            let reinforcements = mistakes.note(reinforcements).unwrap_or_default();
            fixtures.push(Fixture {
                title: scenario.opening.terms.title.to_string(),
                text,
                reinforcements,
            });
            first.get_or_insert(scenario);
        }
        let first = first.ok_or_else(|| ScenarioError::new("none of its battles can be read"))?;
        let sides = FleetId::BOTH.map(|fleet| side(&first.opening, fleet));
        let par = file.par.and_then(|par| mistakes.note(source.par(&par, &sides)));
        let schedule = Schedule { title, fixtures, turn_cap: None, par };
        Ok(Self { id, story: file.story, schedule, first })
    }

    /// The file of a campaign of these battles, with no reinforcements to roll for.
    pub fn linking(title: &str, battles: &[&str]) -> Option<String> {
        let plain: String =
            title.chars().filter(|&c| is_name_character(c)).take(LONGEST_NAME).collect();
        let title = if fold(&plain).is_empty() { "Linked battles" } else { &plain };
        let mut file = format!(
            "game = \"{}\"\nid = \"linked-battles\"\ntitle = \"{title}\"\n\
             story = \"Each fleet fights every battle with whatever it has saved from the last.\"\n",
            super::ID
        );
        for &text in battles {
            Scenario::read(text).ok()?;
            file += &format!("\n[[battle]]\nfile = {}\n", toml::Value::from(text));
        }
        Some(file)
    }

    pub fn variants(&self) -> Vec<Variant> {
        let lasting = self
            .first
            .variants
            .iter()
            .filter(|variant| LASTING.contains(&variant.id.as_str()))
            .cloned();
        let cap = Variant::new(
            format!("{TURN_CAP}=15"),
            "Each battle ends after that many turns, with no victor",
        );
        lasting.chain([cap]).collect()
    }

    pub fn vary(&self, id: &str) -> Result<Self, Refusal> {
        let mut schedule = self.schedule.clone();
        if let Some((TURN_CAP, typed)) = id.split_once('=') {
            let cap = typed.parse().ok().filter(|turns| (1..=200).contains(turns));
            let wrong = || {
                Refusal::new(format!(
                    "A turn cap is from 1 to 200, not “{}”.",
                    UserText::echo(typed)
                ))
            };
            schedule.turn_cap = Some(cap.ok_or_else(wrong)?);
        }
        Ok(Self {
            id: self.id.clone(),
            story: self.story.clone(),
            schedule,
            first: self.first.vary(id)?,
        })
    }
}

fn battle(
    source: SourceFile,
    entry: &Spanned<BattleEntry>,
) -> Result<(String, Scenario), ScenarioError> {
    match (&entry.get_ref().scenario, &entry.get_ref().file) {
        (Some(id), None) => {
            let id_of = |text: &str| {
                text.lines()
                    .find_map(|line| line.strip_prefix("id = "))
                    .map(|it| it.replace('"', ""))
            };
            let named =
                BUILT_IN.iter().filter_map(|text| id_of(text).map(|id| (id.clone(), (id, *text))));
            match find(id.get_ref(), named) {
                Found::One((_, text)) => Ok((text.to_owned(), Scenario::read(text)?)),
                Found::Nothing { nearest: Some((near, _)) } => {
                    Err(source
                        .fault(id, format!("no sail battle has that id; did you mean {near}?")))
                }
                _ => Err(source
                    .fault(id, "that is not the id of a built-in sail battle, such as sadras")),
            }
        }
        (None, Some(file)) => {
            let placed = |error| source.fault(file, format!("in this battle's file, {error}"));
            Ok((file.get_ref().clone(), Scenario::read(file.get_ref()).map_err(placed)?))
        }
        _ => Err(source.fault(entry, "a battle needs either `scenario` or `file`")),
    }
}

fn reinforcements(
    source: SourceFile,
    board: &Board,
    entry: &Spanned<BattleEntry>,
    mistakes: &mut Mistakes,
) -> Result<[Vec<Hull>; 2], ScenarioError> {
    let mut both = <[Vec<Hull>; 2]>::default();
    for (nation, names) in &entry.get_ref().reinforcements {
        let fleet = FleetId::BOTH
            .into_iter()
            .find(|&fleet| fold(&board.fleet(fleet).nation) == fold(nation));
        let fleet =
            fleet.ok_or_else(|| source.fault(entry, format!("neither fleet is {nation}")))?;
        source.at_most(names, MOST_REINFORCEMENTS, "ships in a list")?;
        for name in names {
            let known = stock::named(nation, name.get_ref().trim());
            let known = mistakes.note(known.map_err(|cause| source.fault(name, cause)));
            both[fleet.index()].extend(known.map(Hull::launched));
        }
    }
    Ok(both)
}

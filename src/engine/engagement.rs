//! A battle that a map campaign asks for and another game fights. Neither game knows the other.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::names::fold;
use super::{Game, ScenarioError, SeatId};
use crate::text::{UserText, shorten};

/// A game that can fight a map campaign's battles. Its errors are sentences for the GM.
pub struct Battles<G: Game> {
    /// What a counter carries for it: "ships".
    pub pieces: &'static str,
    /// Reads a list of pieces. The nation is that of their counter, if it has one.
    pub read: ReadPieces,
    pub set_up: fn(&Engagement) -> Result<Staged<G::Scenario>, String>,
    /// What has become of each force's pieces, in order, if this force has won.
    pub fates: fn(&G::State, &Engagement, Option<usize>) -> Fates,
}

type ReadPieces = fn(&[&str], Option<&str>) -> Result<Vec<Piece>, String>;

/// For each of the two forces, the fate of each of its pieces.
pub type Fates = [Vec<Fate>; 2];

/// A battle that is ready to start.
pub struct Staged<S> {
    pub scenario: S,
    /// For each of its seats, the seat on the map whose player takes it.
    pub owners: Vec<Option<SeatId>>,
}

/// A ship or a brigade. It displays as text that its game reads back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    pub name: String,
    /// "British 74".
    pub detail: String,
    /// What a repair takes away: "3 hull hits".
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub damage: String,
}

impl Piece {
    /// The name of a piece as typed, and each clause in the brackets after it.
    pub fn parts(typed: &str) -> (&str, Vec<&str>) {
        let (name, rest) = typed.split_once('(').unwrap_or((typed, ""));
        let clauses = rest.trim().trim_end_matches(')').split(',').map(str::trim);
        (name.trim(), clauses.filter(|clause| !clause.is_empty()).collect())
    }
}

impl Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joint = if self.damage.is_empty() { "" } else { ", " };
        write!(f, "{} ({}{joint}{})", self.name, self.detail, self.damage)
    }
}

/// Two forces that have met on a map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Engagement {
    /// By which the map's GM knows it.
    pub number: u32,
    /// The id of the game that fights it.
    pub rules: String,
    pub place: String,
    pub year: Option<u16>,
    /// The attacker, and then the defender.
    pub forces: [Force; 2],
}

/// One side of an engagement.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Force {
    pub name: String,
    /// The senior first.
    pub contingents: Vec<Contingent>,
}

/// One player's part of a force.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contingent {
    pub owner: Option<SeatId>,
    pub leader: String,
    /// The named values of its counters, such as `quality`.
    pub values: Vec<(String, String)>,
    pub pieces: Vec<Piece>,
}

impl Engagement {
    pub fn title(&self) -> String {
        format!("Battle {}: {}", self.number, self.place)
    }
}

impl Force {
    pub fn pieces(&self) -> impl Iterator<Item = &Piece> + Clone {
        self.contingents.iter().flat_map(|contingent| &contingent.pieces)
    }

    /// As its senior contingent that has this value gives it.
    pub fn value(&self, name: &str) -> Option<&str> {
        self.contingents.iter().find_map(|contingent| contingent.value(name))
    }
}

impl Contingent {
    pub fn value(&self, name: &str) -> Option<&str> {
        self.values.iter().find(|(own, _)| fold(own) == name).map(|(_, value)| &**value)
    }
}

/// What a battle has made of a piece.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Kept(Piece),
    /// It is the enemy's now.
    Taken(Piece),
    Lost,
}

/// How an engagement ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aftermath {
    /// In Discord's markdown.
    pub summary: String,
    /// A piece that has none is as it was.
    pub fates: Fates,
}

/// What the GM is told when the scenario that was written for a battle cannot be read.
pub fn refusal(error: ScenarioError) -> String {
    format!("That battle cannot be set up: {}.", UserText::new(shorten(&error.cause, 200)))
}

/// `name`, with a number after it if it is among those `taken`, which it then joins.
pub fn unique(name: &str, taken: &mut Vec<String>) -> String {
    let numbered = (2..).map(|nth: usize| format!("{name} {nth}"));
    let mut names = [name.to_owned()].into_iter().chain(numbered);
    let free = names.find(|name| !taken.contains(&fold(name))).unwrap_or_default();
    taken.push(fold(&free));
    free
}

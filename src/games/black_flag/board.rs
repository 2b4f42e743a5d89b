//! A mission in flight. Nothing in it is secret.

use std::fmt::{self, Display};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::cards::Name;
use super::pirate::{Enemy, Pirate, PirateId};
use super::rules::pay::Rewards;
use super::scenario::contracts::Posting;
use super::ship::Ship;
use super::space::Spot;
use crate::engine::SeatId;

/// The number after "Anvil".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PilotId(pub u8);

impl Display for PilotId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Anvil {}", self.0)
    }
}

/// A freighter's number, from 1, west to east unless the pilots place them otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FreighterId(pub u8);

impl Display for FreighterId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "F{}", self.0)
    }
}

/// Any one ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Craft {
    Pilot(PilotId),
    Freighter(FreighterId),
    Pirate(PirateId),
}

impl Display for Craft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pilot(id) => id.fmt(f),
            Self::Freighter(id) => id.fmt(f),
            Self::Pirate(id) => id.fmt(f),
        }
    }
}

/// What a ship last did, for the map.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trail {
    /// The round in which it last moved, or was lost.
    pub round: u32,
    pub path: Vec<Spot>,
    pub flashes: Vec<Flash>,
}

impl Trail {
    pub fn from(at: Spot, round: u32) -> Self {
        Self { round, path: vec![at], flashes: Vec::new() }
    }
}

/// An attack or a Steal, as the map shows it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flash {
    pub from: Spot,
    pub to: Spot,
    pub kind: FlashKind,
}

/// What made a flash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FlashKind {
    Gun { damage: u8 },
    Missiles,
    Steal,
}

/// What a pilot's autopilot is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Duty {
    /// One freighter above all, or as many as it can.
    Escort(Option<FreighterId>),
    Chase(PirateId),
}

/// Whether a pilot is still flying, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Flying,
    Destroyed,
    /// Its player resigned, and forfeits the reward.
    Withdrawn,
    /// Its player resigned once the mission was won, and is paid.
    Home,
}

/// A player's ship, with its standing orders and its score.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pilot {
    pub id: PilotId,
    pub seat: SeatId,
    pub ship: Ship,
    pub fate: Fate,
    /// It holds an Escort token.
    pub token: bool,
    pub acted: bool,
    pub duty: Duty,
    /// The autopilot flies without asking, until the ship could shoot or be shot.
    pub cruising: bool,
    /// Who takes its token if it is lost.
    pub heir: Option<PilotId>,
    /// The part to lose, when the choice is the pilot's.
    pub sacrifice: Option<Name>,
    pub votes_to_stop: bool,
    /// What each of its kills is worth.
    pub bounties: Vec<i64>,
    pub fired_missiles: bool,
    /// What its owner owed as the mission began. A borrowed ship has none.
    pub buyout: Option<i64>,
    pub trail: Trail,
}

impl Pilot {
    pub fn new(id: PilotId, seat: SeatId, ship: Ship, token: bool) -> Self {
        Self {
            id,
            seat,
            ship,
            fate: Fate::Flying,
            token,
            acted: false,
            duty: Duty::Escort(None),
            cruising: false,
            heir: None,
            sacrifice: None,
            votes_to_stop: false,
            bounties: Vec::new(),
            fired_missiles: false,
            buyout: None,
            trail: Trail::default(),
        }
    }

    pub fn is_flying(&self) -> bool {
        self.fate == Fate::Flying
    }

    pub fn at(&self) -> Spot {
        self.ship.pose.at
    }
}

/// How a freighter's passage stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Voyage {
    UnderWay,
    Escaped,
    Captured,
}

/// One ship of the convoy.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Freighter {
    pub id: FreighterId,
    pub at: Spot,
    pub voyage: Voyage,
    pub trail: Trail,
}

/// What the scenario lays down for this crew.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Terms {
    pub title: String,
    pub success: String,
    pub failure: String,
    /// By the side of the die.
    pub enemies: [Enemy; 10],
    pub wave: u8,
    pub resolve: bool,
    pub rewards: Rewards,
    /// The contract's id. The file's own mission has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contract: Option<String>,
    /// The contract that a win leads to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next: Option<Posting>,
}

/// How a mission ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Delivered,
    ConvoyTaken,
    SquadronLost,
}

/// The whole state of a mission.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Board {
    pub terms: Arc<Terms>,
    pub round: u32,
    pub phase: u32,
    /// Counts the pilots' activations, so that a lettered move can say which map it was drawn on.
    pub moment: u32,
    pub waves: u32,
    pub pilots: Vec<Pilot>,
    pub freighters: Vec<Freighter>,
    /// Of every wave.
    pub pirates: Vec<Pirate>,
    pub ending: Option<Ending>,
}

impl Board {
    pub fn pilot(&self, id: PilotId) -> Option<&Pilot> {
        self.pilots.iter().find(|pilot| pilot.id == id)
    }

    pub fn freighter(&self, id: FreighterId) -> Option<&Freighter> {
        self.freighters.iter().find(|freighter| freighter.id == id)
    }

    pub fn pirate(&self, id: PirateId) -> Option<&Pirate> {
        self.pirates.iter().find(|pirate| pirate.id == id)
    }

    pub fn flying(&self) -> impl Iterator<Item = &Pilot> {
        self.pilots.iter().filter(|pilot| pilot.is_flying())
    }

    pub fn is_waiting_for(&self, pilot: &Pilot) -> bool {
        self.ending.is_none() && pilot.is_flying() && !pilot.acted
    }

    /// The pilots who have yet to fly this round.
    pub fn waiting(&self) -> impl Iterator<Item = &Pilot> {
        self.pilots.iter().filter(|pilot| self.is_waiting_for(pilot))
    }

    /// For each seat that is awaited, the ship that it is next to fly.
    pub fn awaited(&self) -> Vec<&Pilot> {
        let mut pilots: Vec<_> = self.waiting().collect();
        pilots.dedup_by_key(|pilot| pilot.seat);
        pilots
    }

    /// The seat's ship. Of two, it is the one that is next to fly.
    pub fn ship_of(&self, seat: SeatId) -> Option<&Pilot> {
        self.pilots
            .iter()
            .filter(|pilot| pilot.seat == seat)
            .min_by_key(|pilot| (!pilot.is_flying(), pilot.acted))
    }

    /// Whether one person flies every ship.
    pub fn is_solo(&self) -> bool {
        self.pilots.array_windows().all(|[one, next]| one.seat == next.seat)
    }

    pub fn convoy(&self) -> impl Iterator<Item = &Freighter> {
        self.freighters.iter().filter(|freighter| freighter.voyage == Voyage::UnderWay)
    }

    pub fn present(&self) -> impl Iterator<Item = &Pirate> {
        self.pirates.iter().filter(|pirate| pirate.is_present())
    }

    /// Those that are present, and not about to flee.
    pub fn unbroken(&self) -> impl Iterator<Item = &Pirate> {
        self.present().filter(|pirate| !pirate.is_broken())
    }

    /// The freighters at Range 1 of a spot.
    pub fn beside(&self, at: Spot) -> impl Iterator<Item = &Freighter> {
        self.convoy().filter(move |freighter| freighter.at.range(at) == 1)
    }

    pub fn nearest_freighter(&self, to: Spot) -> Option<&Freighter> {
        self.convoy().min_by_key(|freighter| freighter.at.remoteness(to))
    }

    /// Of these pirates, the one nearest a freighter, with those that flee last.
    pub fn worst_menace<'a>(&self, among: impl Iterator<Item = &'a Pirate>) -> Option<&'a Pirate> {
        among.min_by_key(|pirate| {
            let at = pirate.pose.at;
            (pirate.is_broken(), self.nearest_freighter(at).map(|it| it.at.remoteness(at)))
        })
    }

    pub fn escorts_of(&self, freighter: &Freighter) -> usize {
        self.flying().filter(|pilot| pilot.token && pilot.at().range(freighter.at) == 1).count()
    }

    pub fn escaped(&self) -> usize {
        self.freighters.iter().filter(|freighter| freighter.voyage == Voyage::Escaped).count()
    }

    pub fn captured(&self) -> usize {
        self.freighters.iter().filter(|freighter| freighter.voyage == Voyage::Captured).count()
    }

    /// At least half.
    pub fn needed(&self) -> usize {
        self.freighters.len().div_ceil(2)
    }

    /// The captures that lose the mission: more than half.
    pub fn fatal(&self) -> usize {
        self.freighters.len() / 2 + 1
    }

    /// Play may go on for the other freighters, but nothing takes the win away.
    pub fn is_won(&self) -> bool {
        self.escaped() >= self.needed()
    }

    /// Whether the position ends the mission.
    pub fn verdict(&self) -> Option<Ending> {
        let (flying, stopping) =
            (self.flying().count(), self.flying().filter(|pilot| pilot.votes_to_stop).count());
        if self.is_won() {
            (self.convoy().next().is_none() || flying == 0 || 2 * stopping > flying)
                .then_some(Ending::Delivered)
        } else if self.captured() >= self.fatal() {
            Some(Ending::ConvoyTaken)
        } else {
            (flying == 0).then_some(Ending::SquadronLost)
        }
    }

    /// Whether the trail is of this round or the last.
    pub fn is_fresh(&self, trail: &Trail) -> bool {
        trail.round > 0 && trail.round + u32::from(self.ending.is_none()) >= self.round
    }
}

//! What can happen in a mission. `wording/` puts it into words.

use super::board::{Craft, Ending, FreighterId, PilotId};
use super::cards::{Cubes, Name};
use super::pirate::{Enemy, PirateId, Resolve};
use super::plot::{Flight, NoShot};
use super::rules::combat::{Face, Steal, Volley};
use super::rules::manoeuvre::Manoeuvre;
use super::space::{Pose, Spot};

/// Something that happened in a mission.
#[derive(Clone, Debug)]
pub enum Event {
    Launched,
    /// Each freighter's centimetres from the west edge.
    Placed {
        pilot: PilotId,
        places: Vec<f64>,
    },
    /// One roll of a wave.
    Sighted {
        wave: u32,
        pirate: PirateId,
        face: Face,
        kind: Enemy,
        resolve: Option<(Face, Resolve)>,
    },
    Flew {
        pilot: PilotId,
        flight: Flight,
        by_autopilot: bool,
        end: Pose,
        evasion: u8,
        clamped: bool,
    },
    /// The autopilot hands the ship back.
    Contact(PilotId),
    Attacked(Attack),
    MissilesAway {
        pilot: PilotId,
        target: PirateId,
        missiles: u8,
    },
    HeldFire {
        pilot: PilotId,
        why: NoShot,
    },
    Repaired {
        pilot: PilotId,
        part: Name,
        cost: Cubes,
    },
    Disabled {
        pilot: PilotId,
        part: Name,
        pick: Pick,
        /// Taken as damage.
        heat: u8,
    },
    Deployed {
        pirate: PirateId,
        face: Face,
        at: Spot,
    },
    Played {
        pirate: PirateId,
        card: Manoeuvre,
        /// How many it was drawn from.
        among: usize,
        target: Craft,
    },
    Boarded {
        pirate: PirateId,
        freighter: FreighterId,
        steal: Steal,
    },
    Broke {
        pirate: PirateId,
        resolve: Resolve,
        hull: u8,
        full: u8,
    },
    Fled(PirateId),
    Killed {
        pirate: PirateId,
        by: PilotId,
        bounty: i64,
    },
    ShotDown(PilotId),
    Withdrew(PilotId),
    /// Each freighter, with its escorts and the length of its move.
    ConvoyMoved(Vec<(FreighterId, usize, f64)>),
    Escaped(FreighterId),
    TokenPassed {
        from: PilotId,
        to: PilotId,
    },
    /// The win is locked, and freighters remain.
    Secured,
    Voted(PilotId),
    Ended(Ending),
}

/// One attack and its result.
#[derive(Clone, Debug)]
pub struct Attack {
    pub by: Craft,
    pub weapon: Name,
    pub target: Craft,
    /// Missiles have none.
    pub range: Option<u8>,
    pub volley: Volley,
    /// The target's, afterwards and when whole.
    pub hull: (u8, u8),
    /// The Evasion that a Gunship's fire left it with.
    pub suppressed: Option<u8>,
}

/// How the part that a Critical hits was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    /// The Fighter's trait, with no roll.
    Talent,
    Numbered(Face),
    Attacker,
    Owner(Face),
}

//! What can happen. A public event names a block only if a battle has shown it or it is a prisoner.

use std::sync::Arc;

use super::board::{Terms, Track, Weather};
use super::force::Shown;
use super::setup::{Army, BlockId, Both, Card, Hex, Pile, Rating, Setup};

/// A fact, with the setup that is needed to word it.
pub struct Event {
    pub setup: Arc<Setup>,
    pub fact: Fact,
}

/// Something that happened.
pub enum Fact {
    Dealt,
    Cards {
        cards: Both<Card>,
        first: Army,
    },
    Weather {
        die: u8,
        weather: Weather,
    },
    Idle(Army),
    Moved {
        track: Track,
        meets: Option<Meeting>,
    },
    ForcedMarch {
        army: Army,
        to: Hex,
        dice: Vec<u8>,
    },
    Steps {
        army: Army,
        hex: Hex,
        steps: u8,
    },
    Arrived {
        army: Army,
        pile: Pile,
        hex: Hex,
        count: usize,
        meets: Option<Meeting>,
    },
    NoPlace(Army),
    TownChanged {
        hex: Hex,
        to: Army,
    },

    Battle {
        hex: Hex,
        attacker: Army,
        shown: Vec<Shown>,
        reserves: Both<usize>,
    },
    Reserves {
        hex: Hex,
        shown: Vec<Shown>,
    },
    Swapped {
        hex: Hex,
        attacker: Army,
    },
    Fired {
        hex: Hex,
        round: u8,
        block: Shown,
        rating: Rating,
        dice: Vec<u8>,
        hit: Vec<Shown>,
    },
    Passed {
        block: BlockId,
        round: u8,
    },
    Withdrew {
        block: BlockId,
        round: u8,
    },
    Round {
        round: u8,
        hits: Both<usize>,
    },
    Repulsed {
        army: Army,
        rounds: u8,
    },
    /// It is taken prisoner, or scatters if it is Indian.
    Fell {
        block: BlockId,
        trapped: bool,
    },
    PutToSea(usize),
    Won {
        hex: Hex,
        army: Army,
        shown: Vec<Shown>,
    },

    Sympathizers {
        hex: Hex,
        dice: Vec<u8>,
    },
    Ordnance {
        die: u8,
        army: Option<Army>,
        landed: bool,
    },
    WinterCame,
    Disbanded {
        army: Army,
        from: Vec<(Hex, usize)>,
    },
    Gambled {
        army: Army,
        hex: Hex,
        die: u8,
        taken: Option<BlockId>,
    },
    Offered(Army, Terms),
    Declined(Army),
    Exchanged(Terms),
    Ended {
        resigned: Option<Army>,
    },

    /// For one army's eyes.
    Secret(Secret),
}

/// Whether blocks that enter a battle start it or join it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meeting {
    Attack,
    Reinforcement,
}

/// Something that only one army is told.
pub enum Secret {
    Hand(Vec<Card>),
    Went { blocks: Vec<BlockId>, to: Hex },
    Straggled(Shown),
    Gained(Shown),
    Drew(Shown, Pile),
    Pooled(Vec<BlockId>),
    CannotRetreat(BlockId),
    CannotRegroup(BlockId, Hex),
}

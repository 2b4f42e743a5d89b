//! What happens in a turn. Each event holds all that is needed to word it.

use super::geometry::Cm;
use super::rules::artillery::Fire;
use super::rules::combat::Aftermath;
use super::rules::morale::{Rally, Reaction};
use super::rules::skirmish::{Duel, Sniping};
use super::rules::{Roll, Test};
use super::troops::{Condition, Formation, Morale};
use super::unit::{ArmyId, Name};

/// Why a unit takes a class test.
#[derive(Clone, Debug, PartialEq)]
pub enum TestReason {
    Recover,
    Form(Formation),
    AboutFace,
    Square,
    BadGround,
    PassThrough(Name),
    ThirdRanks,
}

/// Why a unit is swept away without a roll.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doom {
    OffTheTable,
    CutOff,
    Overtaken,
    RiddenDown,
    BasesLost,
}

/// Something that happened in a battle.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Opened,
    Dusk,
    Burns {
        village: Name,
    },
    Entered {
        brigade: Name,
    },
    /// Private. An order that needs no test has none.
    Order {
        brigade: Name,
        test: Option<Test>,
    },
    /// Private.
    Arrived {
        brigade: Name,
    },
    /// Both sides can see that an aide is out, though not what he carries.
    OnTheRoad {
        brigades: Vec<Name>,
    },
    Detached {
        brigade: Name,
        from: Name,
    },
    Tested {
        unit: Name,
        reason: TestReason,
        test: Test,
    },
    Rallied {
        unit: Name,
        rally: Rally,
    },
    Relieved {
        unit: Name,
        by: Name,
    },
    Charged {
        unit: Name,
        target: Name,
    },
    CounterCharge {
        unit: Name,
        test: Test,
    },
    /// What a brigade's march came to, over the whole bound.
    Marched {
        brigade: Name,
        army: ArmyId,
        distance: Cm,
        bearing: f32,
    },
    Escaped {
        unit: Name,
    },
    Fired {
        battery: Name,
        target: Name,
        distance: Cm,
        fire: Fire,
    },
    RegimentalGuns {
        unit: Name,
        target: Name,
        die: u8,
    },
    Duelled {
        owners: [Name; 2],
        armies: [ArmyId; 2],
        distance: Cm,
        duel: Duel,
    },
    Sniped {
        owner: Name,
        target: Name,
        distance: Cm,
        sniping: Sniping,
    },
    Fought {
        units: [Name; 2],
        rolls: [Roll; 2],
        flanked: [bool; 2],
    },
    /// A unit's worst result of the turn's combats.
    Suffered {
        unit: Name,
        before: Condition,
        aftermath: Aftermath,
    },
    Doomed {
        unit: Name,
        doom: Doom,
        after: Morale,
    },
    Reacted {
        brigade: Name,
        reaction: Reaction,
        test: Option<Test>,
    },
    Took {
        army: Name,
        objective: Name,
    },
    Ended,
}

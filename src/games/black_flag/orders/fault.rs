//! What can be wrong with an order.

use std::sync::Arc;

use crate::engine::OrderError;
use crate::games::black_flag::BlackFlag;
use crate::games::black_flag::board::{Board, FreighterId, Pilot, PilotId};
use crate::games::black_flag::cards::{Cubes, Name, Part};
use crate::games::black_flag::pirate::PirateId;
use crate::games::black_flag::placing::Misplaced;
use crate::games::black_flag::rules::manoeuvre::{Manoeuvre, Misfit};
use crate::games::black_flag::ship::Ship;
use crate::text::{UserText, list};

/// What is wrong with an order.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    #[error("You have no ship in this mission.")]
    NoShip,
    #[error("The mission is over.")]
    Over,
    #[error("{0} is out of the mission, and takes no orders.")]
    Lost(PilotId),
    #[error("{0} is not yours to fly.")]
    NotYours(PilotId),
    #[error("One draft flies one ship. Send {0}'s orders first, or `/undo` them.")]
    OneShip(PilotId),
    #[error("{0} has flown this round. Until the next, it takes only standing orders.")]
    Flown(PilotId),

    #[error("That gives no order.")]
    Empty,
    #[error("“{0}” is not a word that a ship knows.")]
    UnknownWord(UserText),
    #[error("“{typed}” is not a word that a ship knows. Did you mean {nearest}?")]
    Misspelt { typed: UserText, nearest: String },
    #[error("“{typed}” could be {options}.")]
    Ambiguous { typed: UserText, options: String },
    #[error(
        "“{0}” makes no sense there. An order is the forced move and then parts, with commas \
         between."
    )]
    Stray(UserText),
    #[error("That is too long for one order, which has {0} words and commas at most.")]
    TooLong(usize),
    #[error("`{word}` needs {what} after it.")]
    Incomplete { word: &'static str, what: &'static str },
    #[error(
        "`/help` has orders for this position, and `/unit me` says what each of your parts does."
    )]
    Help,
    #[error(
        "A ship steers `left`, `right` or `straight` from its own heading, and not by the \
         compass."
    )]
    Compass,
    #[error(
        "An about-turn is the end of an engine's long move, as in `jump long, about`. `/unit me` \
         lists your parts."
    )]
    LoneAbout,
    #[error("A turn is 1 or 2 steps of 45°.")]
    BadTurn,
    #[error("There is no move {0} on your map.")]
    NoSuchLetter(char),
    #[error(
        "Ships have moved since that map was drawn, so its letters have changed. **My view** \
         shows them afresh."
    )]
    OldMap,

    #[error("Your {build} has no {part}. It has {has}.")]
    NoPart { build: Name, part: Name, has: String },
    #[error("None of your parts can `{0}`.")]
    NoPartCan(String),
    #[error("That is not one of the uses of the {}, which are: {}.", .0.name, .0.purpose())]
    NoSuchUse(Arc<Part>),
    #[error("The {what} {misfit}. It goes: {moves}.")]
    Misfit { what: Name, misfit: Misfit, moves: Manoeuvre },
    #[error(
        "The forced move comes first, and only once. After it, only a part can turn or move the \
         ship."
    )]
    ForcedLate,
    #[error("Only a Scout can double a move.")]
    CannotDouble,
    #[error("A Scout doubles only one move in an activation.")]
    DoubledTwice,
    #[error("The {part} takes {needs} power, and only {has} is left by then.")]
    NoPower { part: Name, needs: u8, has: u8 },
    #[error(
        "The {part} is disabled. `repair {part}` restores it for {repair} power, to be used in a \
         later round."
    )]
    Disabled { part: Name, repair: u8 },
    #[error("The {0} can be used only once in an activation.")]
    UsedTwice(Name),
    #[error(
        "The {part} still holds {cubes} once {vent} cubes are vented. `vent {part}` clears it \
         before the others."
    )]
    Hot { part: Name, cubes: Cubes, vent: u8 },
    #[error("The {0} is not disabled, so it needs no repair.")]
    NotDisabled(Name),
    #[error(
        "The autopilot flies a whole activation, so it cannot share an order with your own moves."
    )]
    TwoHands,

    #[error("There is no pirate {0}.")]
    NoSuchPirate(PirateId),
    #[error("{0} is not in the area yet. It deploys when it first activates.")]
    Inbound(PirateId),
    #[error("{0} is no longer in the area.")]
    PirateGone(PirateId),
    #[error("No freighter {0} is under way.")]
    NoSuchFreighter(FreighterId),
    #[error("No {0} is flying with you.")]
    NoSuchPilot(PilotId),
    #[error("There is no ship called “{typed}”. There are {known}.")]
    NoSuchShip { typed: UserText, known: String },

    #[error("A ship chooses where to start only before it flies in round 1.")]
    StartLate,
    #[error("A ship starts from 3 to 87 cm from the west edge.")]
    StartOutside,
    #[error("The freighters are placed only at the start, before any pilot has flown.")]
    PlaceLate,
    #[error(
        "`place` takes a number of centimetres from the west edge for each freighter, and the \
         convoy has {}. `place f1 20` moves just one.", .legal.len()
    )]
    PlaceCount { legal: Vec<u8> },
    #[error("{why}")]
    Misplaced { why: Misplaced, legal: Vec<u8> },
    #[error("Ships are placed in whole centimetres.")]
    Fraction,
    #[error("You hold no Escort token.")]
    NoToken,
    #[error("{0} has an Escort token already.")]
    HasToken(PilotId),
    #[error("The squadron can stop only once the mission is won. `/game resign` leaves it.")]
    NotWon,
}

impl From<Fault> for OrderError<BlackFlag> {
    fn from(fault: Fault) -> Self {
        Self { fault, instead: None }
    }
}

impl Fault {
    /// Why a pilot who is not awaited cannot fly.
    pub fn out_of_turn(board: &Board, pilot: &Pilot) -> Self {
        match (board.ending, pilot.is_flying()) {
            (Some(_), _) => Self::Over,
            (None, false) => Self::Lost(pilot.id),
            (None, true) => Self::Flown(pilot.id),
        }
    }

    pub fn no_part(ship: &Ship, part: &Name) -> Self {
        let has = list(ship.parts.iter().map(|fitted| &fitted.card.name), "and");
        Self::NoPart { build: ship.build.name.clone(), part: part.clone(), has }
    }
}

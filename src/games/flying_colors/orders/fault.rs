//! What can be wrong with an order.

use super::{Order, OrderError};
use crate::engine::names::{NameError, did_you_mean};
use crate::games::flying_colors::hex::{Direction, Hex, Hexes, NotAHex};
use crate::games::flying_colors::rules::sailing::Mp;
use crate::games::flying_colors::ship::Name;
use crate::games::flying_colors::wind::Attitude;
use crate::text::UserText;

/// What is wrong with an order.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("Only a player gives orders.")]
    NoFleet,
    #[error("The battle is over.")]
    Over,
    #[error(transparent)]
    Misnamed(#[from] NameError),
    #[error("{0} is the enemy's, and takes no orders from you.")]
    NotYours(Name),
    #[error("{ship} takes her orders from the {seat}.")]
    TeamMates { ship: Name, seat: Name },
    #[error("Only the {senior} can {to}.")]
    NotSenior { senior: Name, to: &'static str },
    #[error("Your fleet has no choice of where it enters in this battle.")]
    NoEntryChoice,
    #[error("Your column has begun to enter by {0}, and that cannot change.")]
    EntryChosen(Hex),
    #[error("Your column enters by deep water from {} to {}.", .0[0], .0[1])]
    NotAnEntry([Hex; 2]),
    #[error("The whole column enters by one hex.")]
    EnterInPart,
    #[error("Short sail is an option, `short-sail`, and this battle was opened without it.")]
    NoShortSail,
    #[error("Only a campaign's battle can be conceded. `/game resign` gives up the game.")]
    NoCampaign,
    #[error(
        "Conceding is for the whole fleet. Ships that are to leave on their own can `withdraw`."
    )]
    ConcedeInPart,
    #[error("That order is for the alternating pace, and this battle is plotted.")]
    Plotted,
    #[error("{0} has moved this turn. A signal would stand for her next move.")]
    HasMoved(Name),
    #[error(
        "Put `;` between orders for different ships, as in `van: engage 2; rear: keep away 6`."
    )]
    TwoOrders,
    #[error(
        "Name the ship to fire at, and the side that bears is used. To fire and then steer, put \
         a comma between."
    )]
    FireSide,
    #[error("{0} has swung as far that way as her cable allows.")]
    Cable(Name),
    #[error("{0} has anchored twice, and has no anchor left.")]
    NoAnchorLeft(Name),
    #[error("{0} is one of your own.")]
    OwnShip(Name),
    #[error("{0} is out of the fight.")]
    Lost(String),
    #[error("A run such as `eagle to hero` needs a ship at each end.")]
    NotARun,
    #[error("I do not know the order “{typed}”.{}", did_you_mean(nearest.map(|word| format!("“{word}”"))))]
    UnknownWord { typed: UserText, nearest: Option<&'static str> },
    #[error("That says who, but not what to do.")]
    NoItems,
    #[error("“{0}” is not an order that a ship can be given.")]
    Idiom(UserText),
    #[error("That order says both to close with the enemy and to keep from him.")]
    Contradiction,
    #[error("A ship sails by one signal at a time. Give the next when the first is done.")]
    TwoCourses,
    #[error("{0} cannot cover herself. Name the ships that are to cover her.")]
    CoversHerself(Name),
    #[error("{0} is ashore. To fire on it, make it the `target`.")]
    Ashore(Name),
    #[error("Say which ship.")]
    WhichShip,
    #[error("“{word}” needs {needs}.")]
    Incomplete { word: &'static str, needs: &'static str },
    #[error("{what} is a number from 1 to {most}.")]
    OutOfRange { what: &'static str, most: Hexes },
    #[error("That is no hex: {0}.")]
    NotAHex(#[from] NotAHex),
    #[error("{0} is not on this battle's map.")]
    OffTheMap(Hex),
    #[error("That order is for an admiral.")]
    NotAnAdmiral,
    #[error("{admiral} can shift his flag only to another fighting ship within {within} hexes.")]
    CannotShift { admiral: Name, within: Hexes },
    #[error("{0} cannot wear into the wind. Crossing it takes a tack.")]
    WearIntoWind(String),
    #[error("Heading {0} is straight into the wind.")]
    HeadingIntoWind(Direction),
    #[error("Only a ship that is beating can tack, and {ship} is {attitude}.")]
    NotBeating { ship: Name, attitude: Attitude },
    #[error("A tack must be the first thing that {0} does, and she has only one.")]
    TackNotFirst(Name),
    #[error("{ship} has {has} MP{}, which is not enough for that.", if *tacking { " at most after a tack" } else { "" })]
    TooFar { ship: Name, has: Mp, tacking: bool },
    #[error("{0} must sail a hex between two turns.")]
    WearTwice(Name),
    #[error("{ship} can advance only {most} while beating.")]
    BeatingLimit { ship: Name, most: u8 },
    #[error("{0} cannot back sails under full sail.")]
    BackAtFullSail(Name),
    #[error("{0} may spend only half her MP backing sails.")]
    BackLimit(Name),
    #[error("{ship} cannot sail: she is {why}.")]
    CannotSail { ship: Name, why: &'static str },
    #[error(
        "That takes {0} off the map, and out of the battle for good. Add `regardless` if you \
         mean it."
    )]
    WouldExit(Name),
    #[error("{ship} cannot end her move at {hex} this turn.")]
    Unreachable { ship: Name, hex: Hex },
    #[error("Give {0} either steps or a hex to make for, not both.")]
    StepsAndGoal(Name),
    #[error("{0} has two broadsides, and each fires once a turn.")]
    TooManyShots(Name),
    #[error("{target} is {distance} hexes from {ship}, too far to reach this turn.")]
    OutOfReach { ship: Name, target: Name, distance: Hexes },
    #[error("{0} is a prize, and neither fires nor grapples.")]
    Prize(Name),
    #[error("{0} is not grappled.")]
    NotGrappled(Name),
    #[error("Your ships may not anchor in this battle.")]
    NoAnchoring,
    #[error("Your ships must stay at anchor in this battle.")]
    NoWeighing,
    #[error("There is no room for full sail in this battle.")]
    NarrowWaters,
    #[error(
        "{0} is not on the map yet. Until she is, she sails straight on and takes only signals."
    )]
    YetToEnter(Name),
    #[error(
        "{0} cannot row. Only a gunboat can, if she is free to move, and `row` comes before her \
         steps."
    )]
    CannotRow(Name),
    #[error("A battery cannot be boarded.")]
    BoardBattery,
    #[error("{0} takes no orders: it fires by itself.")]
    Battery(Name),
    #[error("{0} must be under plain sail, in command and not yet at anchor to anchor.")]
    CannotAnchor(Name),
    #[error("{0} is not at anchor.")]
    NotAnchored(Name),
    #[error("Weighing anchor takes the whole of {0}'s move.")]
    WeighAndMove(Name),
    #[error("{0} cannot carry full sail now.")]
    NoFullSail(Name),
}

impl Fault {
    pub fn instead(self, order: Order) -> OrderError {
        OrderError { fault: self, instead: Some(order) }
    }
}

impl From<Fault> for OrderError {
    fn from(fault: Fault) -> Self {
        Self { fault, instead: None }
    }
}

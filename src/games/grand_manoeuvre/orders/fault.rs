//! What can be wrong with an order.

use super::super::GrandManoeuvre;
use super::super::geometry::{Spot, spelt};
use super::super::rules::deploy::Barred;
use super::super::troops::Formation;
use super::super::unit::Name;
use super::Order;
use crate::engine::OrderError;
use crate::engine::names::NameError;
use crate::text::UserText;

/// What is wrong with an order.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    #[error("Only a player can give orders.")]
    NoArmy,
    #[error("The battle is over.")]
    Over,
    #[error("Say who, and then what: a brigade, a unit or your commander, a colon and the order.")]
    Shapeless,
    #[error(transparent)]
    Misnamed(#[from] NameError),
    #[error("`{verb}` needs {needs}.")]
    Needs { verb: String, needs: &'static str },
    #[error("Places are whole centimetres, east then north, with a slash between: `66/26`.")]
    NotAPoint,
    #[error("{} is off the table, which runs from 0/0 to {}.", UserText::echo(typed), spelt(*size))]
    OffTheTable { typed: String, size: Spot },
    #[error("An order may have {0} waypoints at most.")]
    TooManyWaypoints(usize),
    #[error("That order says both `{0}` and `{1}`.")]
    Contradiction(String, String),
    #[error("{0} is the enemy's.")]
    NotYours(Name),
    #[error("{0} is on your own side.")]
    NotAnEnemy(Name),
    #[error("{0} is no longer on the table.")]
    Gone(Name),
    #[error("{0} has yet to enter the table.")]
    NotYet(Name),
    #[error("{0} is beaten, and takes no more orders.")]
    Beaten(Name),
    #[error("{0} cannot march on itself.")]
    Itself(Name),
    #[error(
        "{0} is the commander: he can ride `to` a place, `follow` one of his brigades or `hold`, \
         and takes an order of his own."
    )]
    CommanderOnly(Name),
    #[error("{unit} takes that order from {brigade}, unless you `detach` it.")]
    InBrigade { unit: Name, brigade: Name },
    #[error("Name the units to detach from {0}, and leave it at least one.")]
    DetachWhom(Name),
    #[error("Units that are detached together must come from one brigade.")]
    DetachTogether,
    #[error("{0} is broken, and must be rallied first.")]
    Broken(Name),
    #[error("{0} has no brigade to rejoin.")]
    NoParent(Name),
    #[error("{0} has no {1}.")]
    Lacks(Name, &'static str),
    #[error("{who} cannot be {}.", formation.phrase())]
    CannotForm { who: Name, formation: Formation },
    #[error("Batteries limber when they must move, and unlimber when they halt.")]
    LimbersItself,
    #[error("{0} cannot skirmish that way: {1}.")]
    Barred(Name, Barred),
    #[error("{0} has too few light companies: that takes two, one of them in reserve.")]
    TooFewCompanies(Name),
    #[error("{0} has already sent out a flanking brigade.")]
    FlankersOut(Name),
}

impl Fault {
    pub fn needs(verb: &str, needs: &'static str) -> Self {
        Self::Needs { verb: verb.to_owned(), needs }
    }

    pub fn instead(self, order: Order) -> OrderError<GrandManoeuvre> {
        OrderError { fault: self, instead: Some(order) }
    }
}

impl From<Fault> for OrderError<GrandManoeuvre> {
    fn from(fault: Fault) -> Self {
        Self { fault, instead: None }
    }
}

//! What can be wrong with an order. Each holds only what its player may know.

use crate::engine::names::NameError;
use crate::games::liberty::rules::movement::Bar;
use crate::games::liberty::setup::{Army, BlockId, Card, Hex, Pile, Setup};
use crate::text::count;

/// What is wrong with an order.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("Only a player can give orders.")]
    Spectator,
    #[error("The campaign is over.")]
    Over,
    #[error(transparent)]
    Misnamed(#[from] NameError),
    #[error("An order is `who: what`, where who is a place or some blocks.")]
    Shapeless,
    #[error(
        "A move ends in one place. Put `via` before a place on the way, and `;` between orders."
    )]
    TwoPlaces,
    #[error("Say what {0} should do.")]
    NoDeed(String),
    #[error("That order is written like `{0}`.")]
    Form(&'static str),
    #[error("{0} is not one of your blocks.")]
    NotYours(String),
    #[error("{0} is not on the map.")]
    OffMap(String),
    #[error("You cannot see {0} on the map. Name a place instead.")]
    Unseen(String),
    #[error("You have no blocks at {0}.")]
    Empty(String),

    #[error("You have no such card. Your hand is {0}.")]
    NotInHand(String),
    #[error("No card is asked of you now.")]
    NoCardNow,
    #[error("Cards come first: you act once both are shown and the weather is known.")]
    CardsFirst,
    #[error("It is not your turn to move. Only standing orders for battle can be given now.")]
    NotYourMove,
    #[error("Nobody marches in winter. A block can `stay` or `disband`.")]
    WinterMarch,
    #[error("A Supply card gives steps and no actions.")]
    SupplyCard,
    #[error(
        "That would take {needs} actions, and your card is {card}. Each hex left by land takes \
         one, as does each block at sea and each draw. `stay` takes a move back."
    )]
    TooManyActions { needs: usize, card: Card },
    #[error("{0} is already there.")]
    AlreadyThere(String),
    #[error("{0}")]
    Barred(String),

    #[error("You have no steps to give: that takes a Supply card, in your own turn to act.")]
    NoSteps,
    #[error("That makes {}, and you have {has} to give.", count(*wanted, "step", "steps"))]
    TooManySteps { wanted: usize, has: u8 },
    #[error("{block} cannot go above strength {max}.")]
    AboveMax { block: String, max: u8 },
    #[error("{block} must be in {needs} to gain a step.")]
    Unsupplied { block: String, needs: &'static str },

    #[error("There are no replacements until turn {0}.")]
    NoReplacements(u8),
    #[error("Your {pile} has {}.", count(*left, "block", "blocks"))]
    PileShort { pile: Pile, left: usize },
    #[error("The {0} has nowhere to come in this turn.")]
    NowhereToLand(Pile),
    #[error("{who} can come in only at {places}.")]
    WrongPlace { who: String, places: String },
    #[error("{0} has nowhere to come in, and will go back.")]
    NoPlace(String),
    #[error(
        "Where a block from this pool may go depends on the block, so you place it once you have \
         seen it."
    )]
    SeeItFirst,
    #[error("Your moves are made. Only the blocks that you drew are left to place.")]
    OnlyDrawn,

    #[error("Name the place of the battle, like `St. Johns: {0}`.")]
    NameThePlace(String),
    #[error("No attack of yours on {0} comes that way. Order the move first.")]
    NoSuchAttack(String),
    #[error("Player 1 picks the order of battles, and that is the {}.", .0.people())]
    NotFirst(Army),
    #[error("{to} cannot be reached from a battle at {from}.")]
    NoWayOut { from: String, to: String },
    #[error("{0} has no way to retreat.")]
    Trapped(String),

    #[error("Blocks disband only in winter.")]
    NotWinter,
    #[error(
        "{block} cannot winter at {place}, which has room for {room}. Without room, only a block \
         of strength 1 may gamble, at {towns}."
    )]
    NoQuarters { block: String, place: String, room: usize, towns: String },
    #[error(
        "{0} goes home for the winter, unless he is at strength 1 in a town where he may gamble."
    )]
    GoesHome(String),
    #[error("Prisoners are exchanged from the winter until the battles of the next turn.")]
    NoExchange,
    #[error("{0} is not a prisoner.")]
    NotPrisoner(String),
    #[error("Prisoners go one for one, British for American.")]
    Uneven,
    #[error("No such offer is before you.")]
    NoOffer,
}

impl Fault {
    pub fn barred(setup: &Setup, id: BlockId, to: Hex, bar: Bar) -> Self {
        let (block, name) = (&setup[id].name, |hex: Hex| &setup[hex].name);
        let goal = name(to);
        Self::Barred(match bar {
            Bar::NeedsForcing => {
                format!("{block} can reach {goal} only by a forced march, which may cost a step.")
            }
            Bar::Full(a, b) => {
                let most = count(setup.limit(a, b), "block", "blocks");
                format!(
                    "Only {most} a turn can cross between {} and {}, which leaves out {block}.",
                    name(a),
                    name(b)
                )
            }
            Bar::Pinned(hex) => {
                format!("{block} is pinned at {}: each attacker holds one defender.", name(hex))
            }
            Bar::AttackersSide(hex) => {
                format!("{block} cannot leave toward {}, where the attack came from.", name(hex))
            }
            Bar::Storm(hex) => {
                format!("In severe storms nobody may enter {}, which is the enemy's.", name(hex))
            }
            Bar::NotWild(hex) => {
                format!("{block} keeps to the wilderness, and {} is settled country.", name(hex))
            }
            Bar::TooWeak => format!(
                "{goal} is a forced march away, and {block} is too weak for one at strength 1."
            ),
            Bar::Enemy(hex) => format!("{block} must stop on meeting the enemy at {}.", name(hex)),
            Bar::Forest(hex) => {
                format!("{block} must stop at {}: crossing forest ends a move.", name(hex))
            }
            Bar::TooFar => format!("{goal} is too far for {block} this turn."),
            Bar::Afloat => format!("{block} is a warship, and moves only by sea."),
            Bar::NoPort(hex) => format!("{} is not a port.", name(hex)),
            Bar::Landlubber => format!("{block} cannot go by sea."),
            Bar::NoWarship(hex) => {
                format!("{} is the enemy's, so a warship must sail there with {block}.", name(hex))
            }
        })
    }
}

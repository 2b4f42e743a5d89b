//! The rows of the table of commands for `/campaign`.

use crate::referee::matters::TIME;
use crate::referee::spec::{CONFIRM, Kind, NAME, SHARE, Source, Spec, in_game, option};

pub const GROUP: (&str, &str) = ("campaign", "Several games in a row, with standings and a journal");

const LIST: Kind = Kind::Text(1000);
const CARRY: &str = "Battles that follow each other carry their forces over, where their rules allow";

pub const SPECS: &[Spec] = &[
    in_game(
        &["campaign", "new"],
        "Begin a campaign in this channel, and open its first game",
        &[
            option("campaign", "A built-in campaign, or scenarios with commas between", LIST)
                .required()
                .completed(Source::Campaign),
            option("side", "The side that you take", NAME).completed(Source::Side),
            option("opponent", "An @mention, or bot. Leave it out to let anyone join", NAME),
            option("deadline", "The time for each phase, like 36h or 2 days", TIME),
            option("options", "Rules to play by, with commas between", Kind::Text(300)).completed(Source::Variant),
            option("title", "What to call it", Kind::Text(60)),
            option("carry", CARRY, Kind::Boolean),
            option("seats", "For its freeform games: the players' seats, like France, Austria", Kind::Text(700)),
        ],
    ),
    in_game(&["campaign", "status"], "The standings, the fleets and the ledger", &[SHARE]),
    in_game(
        &["campaign", "next"],
        "Open the campaign's next game",
        &[option("seats", "For a freeform game: the players' seats, like France, Austria", Kind::Text(700))],
    ),
    in_game(
        &["campaign", "add"],
        "Add games to the end of the campaign",
        &[
            option("scenarios", "With commas between", LIST).required().completed(Source::Campaign),
            option("carry", CARRY, Kind::Boolean),
        ],
    ),
    in_game(
        &["campaign", "score"],
        "Adjust a player's points, on the record",
        &[
            option("user", "Whose", Kind::User).required(),
            option("points", "To add, or with a minus to take away", Kind::Integer { least: -9999, most: 9999 })
                .required(),
            option("reason", "Why", Kind::Text(300)).required(),
        ],
    ),
    in_game(
        &["campaign", "journal"],
        "Write in the campaign's journal. With no text, read it",
        &[option("text", "The entry", Kind::Text(1500))],
    ),
    in_game(&["campaign", "end"], "End the campaign with the standings as they are", &[CONFIRM]),
];

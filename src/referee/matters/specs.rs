//! The rows of the table of commands for `/gm`, and for the parts of `/game` that a long game needs.

use crate::engine::Draft;
use crate::referee::spec::{CONFIRM, Kind, NAME, OptionSpec, Source, Spec, in_game, option};

pub const GROUP: (&str, &str) = ("gm", "For the game's GM: mend and manage it, on the record");

const SEAT: OptionSpec = option("seat", "The side or seat", NAME).required().completed(Source::Seat);

pub const SPECS: &[Spec] = &[
    in_game(&["game", "export"], "The game's record as a file. Once it has ended, with dice that can be checked", &[]),
    in_game(&["game", "luck"], "Each side's dice against expectation", &[]),
    in_game(
        &["game", "answer"],
        "Agree to what has been proposed, or refuse it",
        &[
            option("agree", "True to agree, false to refuse", Kind::Boolean).required(),
            option("proposal", "Its number, if not the latest", Kind::Integer { least: 1, most: 999_999 }),
        ],
    ),
    in_game(&["gm", "name"], "Make somebody the GM", &[option("user", "The new GM", Kind::User).required()]),
    in_game(
        &["gm", "act"],
        "Give orders for a seat. With none, see its view and draft",
        &[
            SEAT,
            option("orders", "Added to its draft. End with done to send", Kind::Text(Draft::MOST_CHARACTERS)),
            option("replace", "Replace the draft instead of adding to it", Kind::Boolean),
        ],
    ),
    in_game(&["gm", "force"], "Play the phase now: drafts count as sent", &[CONFIRM]),
    in_game(
        &["gm", "rewind"],
        "Go back to just before a log entry. The dice from then on are fresh",
        &[option("entry", "Its number in /game log, like 3.2", Kind::Text(20)).required(), CONFIRM],
    ),
    in_game(
        &["gm", "edit"],
        "Change the position. With no change, list what can be changed",
        &[option("change", "One or more changes, separated by ;", Kind::Text(500)).completed(Source::Edit), CONFIRM],
    ),
    in_game(&["gm", "ruling"], "Record a ruling", &[option("text", "The ruling", Kind::Text(1000)).required()]),
    in_game(
        &["gm", "table"],
        "Replace one of this game's tables with a house version",
        &[
            option("name", "The table", NAME).completed(Source::HouseTable),
            option("file", "Your version, as CSV. With none, get the table to edit", Kind::Attachment),
            CONFIRM,
        ],
    ),
    in_game(&["gm", "repost"], "Post the last report and the map again. Nothing is rerolled", &[]),
    in_game(
        &["gm", "end"],
        "End the game, even one that will not load",
        &[
            option("winner", "The side that wins, if any", NAME).completed(Source::Seat),
            option("reason", "Why", Kind::Text(300)),
            CONFIRM,
        ],
    ),
];

//! The rows of the table of commands for `/gm`, and for the parts of `/game` that a long game needs.

use crate::engine::Draft;
use crate::referee::spec::{CONFIRM, Kind, NAME, OptionSpec, SHARE, Source, Spec, in_game, option};

pub const GROUP: (&str, &str) = ("gm", "For the game's GM: mend and manage it, on the record");

pub const TIME: Kind = Kind::Text(40);
const SEAT: OptionSpec = option("seat", "The side or seat", NAME).required().completed(Source::Seat);

pub const SPECS: &[Spec] = &[
    in_game(&["game", "export"], "The game's record as a file. Once it has ended, with dice that can be checked", &[]),
    in_game(&["game", "replay"], "The game so far, as an animation", &[SHARE]),
    in_game(&["game", "luck"], "Each side's dice against expectation", &[]),
    in_game(
        &["game", "answer"],
        "Agree to what has been proposed, or refuse it",
        &[
            option("agree", "True to agree, false to refuse", Kind::Boolean).required(),
            option("proposal", "Its number, if not the latest", Kind::Integer { least: 1, most: 999_999 }),
        ],
    ),
    in_game(&["game", "draw"], "Offer a draw, or accept one", &[]),
    in_game(
        &["game", "away"],
        "Say that you are away, so that deadlines wait for you",
        &[option("until", "Like Monday, 3 Jan or 5 days. Or back", TIME).required()],
    ),
    in_game(&["game", "recap"], "Catch up: the position, your secrets and your draft", &[]),
    in_game(
        &["game", "thread"],
        "Open a private thread for your side, where orders also work",
        &[option("again", "Open another, in place of one that has gone", Kind::Boolean)],
    ),
    in_game(
        &["gm", "clock"],
        "Set a deadline for each phase, or show the present one",
        &[
            option("deadline", "Like 36h or 2 days. Or off", TIME),
            option("grace", "The time allowed past a deadline, like 2h", TIME),
            option("misses", "Deadlines missed running before a seat is offered", Kind::Integer { least: 1, most: 99 }),
        ],
    ),
    in_game(&["gm", "pause"], "Stop the clock", &[]),
    in_game(&["gm", "resume"], "Start the clock again", &[]),
    in_game(&["gm", "extend"], "Put off this phase's deadline", &[option("by", "Like 12h or 1 day", TIME).required()]),
    in_game(
        &["gm", "replace"],
        "Give a seat, with its secrets and draft, to another player or the bot",
        &[
            SEAT,
            option("user", "The substitute. Leave it out to let anyone join", Kind::User),
            option("bot", "Let the bot hold the seat until somebody joins", Kind::Boolean),
            CONFIRM,
        ],
    ),
    in_game(
        &["gm", "move"],
        "Bring a game to this channel, as when its own has been deleted",
        &[option("game", "Its number. Leave it out to choose", Kind::Integer { least: 1, most: 999_999_999_999 })],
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
        &[option("entry", "Its number in /game log, like 3.2. Leave it out to choose", Kind::Text(20)), CONFIRM],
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
    in_game(
        &["gm", "map"],
        "Use your own image as the map of a freeform game",
        &[option("file", "A PNG or JPEG", Kind::Attachment).required()],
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

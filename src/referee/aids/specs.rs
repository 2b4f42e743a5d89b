//! The rows of the table of commands for `/roll`, `/odds` and `/table`.

use crate::referee::spec::{Kind, OptionSpec, Source, Spec, anywhere, option};
use crate::tables::most;

pub const GROUP: (&str, &str) = ("table", "Show, roll on or look up a table, or keep your server's own");

pub const PRIVATE: OptionSpec = option("private", "Only you see it", Kind::Boolean);

/// The most that Discord's form holds.
const ROWS: OptionSpec =
    option("rows", "The rows, like 1-3 Miss; 4-6 Hit. With no file or rows, a form opens", Kind::Text(4000));
const FILE: OptionSpec = option("file", "A CSV file, as any spreadsheet saves it", Kind::Attachment);
const DIE: OptionSpec = option("die", "The dice to roll, if the table does not say", Kind::Text(30));
const TABLE: OptionSpec = option("name", "The table", Kind::Text(100)).required().completed(Source::Table);
const OWN_TABLE: OptionSpec = option("name", "The table", Kind::Text(100)).required().completed(Source::OwnTable);
const ROW: OptionSpec =
    option("row", "The row, by its heading or a number in it", Kind::Text(100)).completed(Source::Row);
const COLUMN: OptionSpec =
    option("column", "The column. Strengths like 14:5 round down to odds", Kind::Text(100)).completed(Source::Column);
const SHIFT: OptionSpec =
    option("shift", "Columns to the right, or to the left if negative", Kind::Integer { least: -40, most: 40 });
const TOTAL: Kind = Kind::Integer { least: -1_000_000_000, most: 1_000_000_000 };

pub const SPECS: &[Spec] = &[
    anywhere(
        &["roll"],
        "Roll dice",
        &[
            option("dice", "Like 2d6+1 attack, 4d6kh3, 6d6>=5, 3x d10z", Kind::Text(500)).required(),
            PRIVATE,
            option("gm", "Only you and the GM see it", Kind::Boolean),
        ],
    ),
    anywhere(
        &["odds"],
        "The exact odds of a roll, with a chart",
        &[
            option("dice", "Like 2d6+1, 4d6kh3, 6d6>=5", Kind::Text(500)).required(),
            option("at_least", "The chance of this total or more", TOTAL),
            option("at_most", "The chance of this total or less", TOTAL),
            PRIVATE,
        ],
    ),
    anywhere(&["table", "show"], "Show a whole table", &[TABLE, PRIVATE]),
    anywhere(
        &["table", "roll"],
        "Roll on a table",
        &[
            TABLE,
            option("modifier", "Added to the die", Kind::Integer { least: -1000, most: 1000 }),
            COLUMN,
            ROW,
            SHIFT,
            PRIVATE,
        ],
    ),
    anywhere(&["table", "lookup"], "Read a table without rolling", &[TABLE, ROW, COLUMN, SHIFT, PRIVATE]),
    anywhere(&["table", "list"], "List the tables", &[]),
    anywhere(&["table", "download"], "Get a table as a CSV file", &[TABLE]),
    anywhere(
        &["table", "add"],
        "Add a table to this server",
        &[
            FILE,
            option("name", "Its name, if not its title or its file's", Kind::Text(most::TITLE_CHARACTERS)),
            DIE,
            ROWS,
        ],
    ),
    anywhere(&["table", "replace"], "Replace one of this server's tables", &[OWN_TABLE, FILE, DIE, ROWS]),
    anywhere(&["table", "remove"], "Remove one of this server's tables", &[OWN_TABLE]),
];

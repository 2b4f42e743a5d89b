-- What a person keeps from game to game of one rule system, in one server.
CREATE TABLE careers (
    server   TEXT NOT NULL,
    rules    TEXT NOT NULL,
    user     TEXT NOT NULL,
    revision INTEGER NOT NULL, -- counts its changes, so that a purchase is made once, at the price quoted
    papers   TEXT NOT NULL,    -- the game's own JSON
    score    INTEGER NOT NULL, -- the leaderboard's order, highest first
    PRIMARY KEY (server, rules, user)
) STRICT, WITHOUT ROWID;

-- Each seat's result goes into a career once.
CREATE TABLE settlements (
    game    INTEGER NOT NULL REFERENCES games (id),
    seat    INTEGER NOT NULL,
    server  TEXT NOT NULL,
    rules   TEXT NOT NULL,
    user    TEXT NOT NULL,
    slip    TEXT NOT NULL,
    mended  INTEGER NOT NULL, -- a GM edited or rewound the game
    made_at INTEGER NOT NULL,
    PRIMARY KEY (game, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX settlements_by_career ON settlements (server, rules, user);

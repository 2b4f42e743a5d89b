-- Times are Unix milliseconds.

-- A game's id goes on its buttons, so it is taken before the game is written.
CREATE TABLE game_ids (last INTEGER NOT NULL) STRICT;
INSERT INTO game_ids VALUES (0);

-- From turn to outcome, columns repeat the latest snapshot, so that a game that will not load can
-- still be listed and ended.
CREATE TABLE games (
    id         INTEGER PRIMARY KEY,
    revision   INTEGER NOT NULL,
    server     TEXT NOT NULL,
    channel    TEXT NOT NULL,
    rules      TEXT NOT NULL,
    scenario   TEXT NOT NULL,
    title      TEXT NOT NULL,
    gm         TEXT NOT NULL,
    stage      TEXT NOT NULL, -- lobby, playing, ended or withdrawn
    seed       BLOB,
    draws      INTEGER NOT NULL,
    turn       INTEGER NOT NULL,
    phase      INTEGER NOT NULL,
    prompt     TEXT NOT NULL,
    winner     TEXT,
    outcome    TEXT,
    touched_at INTEGER NOT NULL
) STRICT;
CREATE INDEX games_by_channel ON games (channel, id) WHERE stage != 'withdrawn';
CREATE UNIQUE INDEX one_game_a_channel ON games (channel) WHERE stage IN ('lobby', 'playing');

CREATE TABLE seats (
    game             INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat             INTEGER NOT NULL,
    side             TEXT NOT NULL,
    side_name        TEXT NOT NULL,
    name             TEXT NOT NULL,
    optional         INTEGER NOT NULL,
    holder           TEXT NOT NULL, -- open, invited, player, bot or resigned
    user             TEXT,
    former_users     TEXT NOT NULL, -- a JSON list
    awaited          INTEGER NOT NULL,
    sent             INTEGER NOT NULL,
    draft            TEXT NOT NULL,
    refused          TEXT,
    refused_replaces INTEGER NOT NULL,
    PRIMARY KEY (game, seat)
) STRICT;
CREATE INDEX seats_by_user ON seats (user) WHERE user IS NOT NULL;

-- The position after each step of play. A game loads from its last.
CREATE TABLE snapshots (
    game     INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    step     INTEGER NOT NULL,
    turn     INTEGER NOT NULL,
    phase    INTEGER NOT NULL,
    version  INTEGER NOT NULL,
    position TEXT NOT NULL,
    made_at  INTEGER NOT NULL,
    PRIMARY KEY (game, step)
) STRICT;

CREATE TABLE log (
    id     INTEGER PRIMARY KEY,
    game   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    step   INTEGER NOT NULL,
    turn   INTEGER NOT NULL,
    number INTEGER, -- of a public entry, within its turn
    seats  INTEGER, -- of a private entry: a bit for each seat that may read it
    text   TEXT NOT NULL
) STRICT;
CREATE INDEX log_by_turn ON log (game, turn, number);

CREATE TABLE draws (
    game    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number  INTEGER NOT NULL,
    step    INTEGER NOT NULL,
    sides   INTEGER NOT NULL,
    result  INTEGER NOT NULL,
    purpose TEXT NOT NULL,
    PRIMARY KEY (game, number)
) STRICT, WITHOUT ROWID;

-- The outbox. A post is deleted once it is sent.
CREATE TABLE posts (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    channel  TEXT NOT NULL,
    nonce    TEXT NOT NULL,
    body     TEXT NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    due_at   INTEGER NOT NULL DEFAULT 0,
    parked   TEXT, -- why it cannot be sent
    reported INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX posts_queued ON posts (channel, id, due_at) WHERE parked IS NULL;
CREATE INDEX posts_parked ON posts (channel, id) WHERE parked IS NOT NULL;

CREATE TABLE post_files (
    id    INTEGER PRIMARY KEY,
    post  INTEGER NOT NULL REFERENCES posts ON DELETE CASCADE,
    name  TEXT NOT NULL,
    alt   TEXT NOT NULL,
    bytes BLOB NOT NULL
) STRICT;
CREATE INDEX files_by_post ON post_files (post);

CREATE TABLE interactions (id TEXT PRIMARY KEY, seen_at INTEGER NOT NULL) STRICT, WITHOUT ROWID;
CREATE INDEX interactions_by_age ON interactions (seen_at);

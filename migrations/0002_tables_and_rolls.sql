-- A server's own tables, each as the CSV that /table download gives.
CREATE TABLE server_tables (
    server   TEXT NOT NULL,
    key      TEXT NOT NULL, -- the title in the form in which titles are compared
    title    TEXT NOT NULL,
    shape    TEXT NOT NULL,
    csv      TEXT NOT NULL,
    added_by TEXT NOT NULL,
    added_at INTEGER NOT NULL,
    PRIMARY KEY (server, key)
) STRICT;

-- Rolls too long for a Reroll button to carry, under a hash of their text.
CREATE TABLE long_rolls (
    key     TEXT PRIMARY KEY,
    dice    TEXT NOT NULL,
    used_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX long_rolls_by_age ON long_rolls (used_at);

-- Rolls made for the GM. With no game there is no gm, and those who manage the channel may look.
CREATE TABLE secret_rolls (
    key     TEXT PRIMARY KEY,
    channel TEXT NOT NULL,
    roller  TEXT NOT NULL,
    gm      TEXT,
    text    TEXT NOT NULL,
    made_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX secret_rolls_by_age ON secret_rolls (made_at);

-- A channel's campaigns, of which the last is the present one. Each is one JSON record.
CREATE TABLE campaigns (
    id      INTEGER PRIMARY KEY,
    server  TEXT NOT NULL,
    channel TEXT NOT NULL,
    record  TEXT NOT NULL
) STRICT;
CREATE INDEX campaigns_by_channel ON campaigns (channel, id);

-- A server's own scenario files, as they were uploaded.
CREATE TABLE server_scenarios (
    server   TEXT NOT NULL,
    id       TEXT NOT NULL,
    title    TEXT NOT NULL,
    tagline  TEXT NOT NULL,
    text     TEXT NOT NULL,
    added_by TEXT NOT NULL,
    PRIMARY KEY (server, id)
) STRICT;

-- Whose each channel is, so that a server's posts and secret rolls can be deleted with the rest of it.
CREATE TABLE channels (channel TEXT PRIMARY KEY, server TEXT NOT NULL) STRICT, WITHOUT ROWID;
INSERT OR IGNORE INTO channels SELECT channel, server FROM games UNION SELECT channel, server FROM campaigns;

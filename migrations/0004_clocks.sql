-- When the game's clock next needs attention.
ALTER TABLE games ADD COLUMN wake_at INTEGER;
CREATE INDEX games_by_wake ON games (wake_at) WHERE wake_at IS NOT NULL;

-- When the bot was last known to be within the players' reach.
CREATE TABLE pulse (at INTEGER) STRICT;
INSERT INTO pulse VALUES (NULL);

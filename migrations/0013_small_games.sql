-- With `position` empty, it is here: zlib, whose dictionary is the start of step 1's position.
ALTER TABLE snapshots ADD COLUMN packed BLOB;
-- Of the first of a run of entries whose `text` is empty: all their texts, as a JSON list in zlib.
ALTER TABLE log ADD COLUMN packed BLOB;

-- Only its last position is kept.
ALTER TABLE games ADD COLUMN pruned INTEGER NOT NULL DEFAULT 0;
CREATE INDEX games_to_prune ON games (touched_at) WHERE stage = 'ended' AND NOT pruned;

-- The start of its backdrop, which gives the image's size. The rest is read only to draw it.
ALTER TABLE games ADD COLUMN backdrop_head BLOB;
UPDATE games SET backdrop_head = (SELECT substr(png, 1, 128) FROM backdrops WHERE game = games.id)
    WHERE id IN (SELECT game FROM backdrops);

-- So that start-up need not read every game.
ALTER TABLE games ADD COLUMN has_threads INTEGER AS (instr(affairs, '"threads":{"') > 0);
CREATE INDEX games_with_threads ON games (id) WHERE stage = 'playing' AND has_threads;

CREATE INDEX careers_by_user ON careers (server, user);

-- A whole game's animation is kept beside those of its turns.
ALTER TABLE films RENAME TO old_films;
CREATE TABLE films (
    id      INTEGER PRIMARY KEY,
    game    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    kind    TEXT NOT NULL,    -- turn, so far or whole
    step    INTEGER NOT NULL, -- the last that it shows
    made_at INTEGER NOT NULL,
    alt     TEXT NOT NULL,
    gif     BLOB NOT NULL,
    UNIQUE (game, kind, step)
) STRICT;
INSERT INTO films (game, kind, step, made_at, alt, gif)
    SELECT game, 'turn', step, made_at, alt, gif FROM old_films ORDER BY made_at;
DROP TABLE old_films;
CREATE INDEX films_by_age ON films (made_at);

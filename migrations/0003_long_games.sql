-- JSON: the clock, attendance, proposals that await an answer, and the last report.
ALTER TABLE games ADD COLUMN affairs TEXT NOT NULL DEFAULT '{}';

-- JSON: the orders that this step played, by seat. A rewind hands them back as drafts.
ALTER TABLE snapshots ADD COLUMN orders TEXT NOT NULL DEFAULT '[]';

-- play: it came of its step. aside: a roll made after its step. note: a ruling or the like, made
-- after its step, which no rewind makes void. bygone: a note that a rewind has gone back past.
ALTER TABLE log ADD COLUMN kind TEXT NOT NULL DEFAULT 'play';
-- How many dice had been drawn before its step or roll.
ALTER TABLE log ADD COLUMN draws_before INTEGER NOT NULL DEFAULT 0;
UPDATE log SET draws_before = (SELECT count(*) FROM draws WHERE game = log.game AND step < log.step);
ALTER TABLE log ADD COLUMN void INTEGER NOT NULL DEFAULT 0;

-- Of a die rolled in the open: whose luck it was, and whether they wanted it high.
ALTER TABLE draws ADD COLUMN side TEXT;
ALTER TABLE draws ADD COLUMN high INTEGER NOT NULL DEFAULT 1;
ALTER TABLE draws ADD COLUMN void INTEGER NOT NULL DEFAULT 0;

-- The image that a GM has uploaded as a game's map, as a PNG. It is kept once, and not in each snapshot.
CREATE TABLE backdrops (game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, png BLOB NOT NULL) STRICT;

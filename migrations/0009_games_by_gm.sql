-- For /game list and /gm move, which would otherwise read the games of every server.
CREATE INDEX games_by_gm ON games (server, gm);

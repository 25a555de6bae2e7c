-- Who is in each game, so that a person's games can be found. The game's record is the truth, and this follows it.
CREATE TABLE people_in_games (
    trail_id INTEGER NOT NULL REFERENCES trails ON DELETE CASCADE,
    user_id  TEXT    NOT NULL,
    referees INTEGER NOT NULL,
    PRIMARY KEY (trail_id, user_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX games_by_person ON people_in_games (user_id);

INSERT OR IGNORE INTO people_in_games
SELECT id, json_extract(record, '$.referee.id'), 1 FROM trails WHERE kind = 'game' AND json_valid(record);

INSERT OR IGNORE INTO people_in_games
SELECT games.id, json_extract(games.record, seat.fullkey || '.player.id'), 0
FROM (SELECT id, iif(json_valid(record), record, '{}') AS record FROM trails WHERE kind = 'game') AS games,
     json_each(games.record, '$.chairs') AS seat;

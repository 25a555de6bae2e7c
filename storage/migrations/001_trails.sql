-- A trail is the journal of one game, or of one channel's loose rolls.
CREATE TABLE trails (
    id         INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, since buttons carry it
    kind       TEXT    NOT NULL,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    running    INTEGER NOT NULL,
    revision   INTEGER NOT NULL,
    head       TEXT    NOT NULL, -- the keys, the counters and the last hash
    record     TEXT,             -- the referee's notes: who sits where, and so on
    state      BLOB              -- compressed: the scenario until the game starts, then its state
) STRICT;

CREATE UNIQUE INDEX trails_running ON trails (channel_id, kind) WHERE running;
CREATE INDEX trails_by_channel ON trails (channel_id, id);
CREATE INDEX trails_by_guild ON trails (guild_id, running);

CREATE TRIGGER trails_change_in_step BEFORE UPDATE ON trails
WHEN NEW.revision != OLD.revision + 1
BEGIN
    SELECT RAISE(ABORT, 'the trail changed since it was loaded');
END;

CREATE TABLE entries (
    id             INTEGER PRIMARY KEY,
    trail_id       INTEGER NOT NULL REFERENCES trails ON DELETE CASCADE,
    n              INTEGER NOT NULL,
    interaction_id TEXT UNIQUE,
    body           TEXT    NOT NULL, -- exactly the JSON that was hashed
    hash           TEXT    NOT NULL,
    secret         TEXT    NOT NULL, -- exactly the JSON behind the body's secret_hash
    last_roll      INTEGER,
    UNIQUE (trail_id, n)
) STRICT;

CREATE INDEX entries_by_roll ON entries (trail_id, last_roll) WHERE last_roll IS NOT NULL;

CREATE TRIGGER entries_are_never_changed BEFORE UPDATE ON entries
BEGIN
    SELECT RAISE(ABORT, 'the journal is append-only');
END;

CREATE TRIGGER entries_go_only_with_their_trail BEFORE DELETE ON entries
WHEN EXISTS (SELECT 1 FROM trails WHERE id = OLD.trail_id)
BEGIN
    SELECT RAISE(ABORT, 'the journal is append-only');
END;

CREATE TABLE owed_posts (
    id         INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL,
    trail_id   INTEGER NOT NULL REFERENCES trails ON DELETE CASCADE,
    n          INTEGER NOT NULL,
    pings      TEXT    NOT NULL, -- user ids, split by spaces
    UNIQUE (trail_id, n)
) STRICT;

CREATE INDEX owed_posts_by_channel ON owed_posts (channel_id);

CREATE TABLE welcomed_guilds (guild_id INTEGER PRIMARY KEY) STRICT;

-- The state as it was before an entry, for this round and the last: as far as undo reaches.
CREATE TABLE snapshots (
    trail_id INTEGER NOT NULL REFERENCES trails ON DELETE CASCADE,
    n        INTEGER NOT NULL,
    state    BLOB    NOT NULL,
    PRIMARY KEY (trail_id, n)
) STRICT;

CREATE TABLE people (
    user_id     TEXT PRIMARY KEY,
    preferences TEXT NOT NULL
) STRICT;

-- When the bot was last known to be up, so that players get back the time that it was not.
CREATE TABLE uptime (
    only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
    seen_at  INTEGER NOT NULL
) STRICT;

CREATE INDEX running_campaigns ON trails (id) WHERE kind = 'campaign' AND running;

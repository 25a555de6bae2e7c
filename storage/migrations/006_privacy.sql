-- How often a person has been removed from the entry. Its hash stays the one that was posted.
ALTER TABLE entries ADD COLUMN redactions INTEGER NOT NULL DEFAULT 0;

DROP TRIGGER entries_are_never_changed;

CREATE TRIGGER entries_are_never_changed BEFORE UPDATE ON entries
WHEN NEW.redactions != OLD.redactions + 1
  OR (NEW.id, NEW.trail_id, NEW.n, NEW.interaction_id, NEW.hash, NEW.last_roll)
     IS NOT (OLD.id, OLD.trail_id, OLD.n, OLD.interaction_id, OLD.hash, OLD.last_roll)
BEGIN
    SELECT RAISE(ABORT, 'the journal is append-only');
END;

-- The servers that Umpire has been removed from, and when it learned of that.
CREATE TABLE departures (
    guild_id INTEGER PRIMARY KEY,
    since    INTEGER NOT NULL
) STRICT;

-- Has a row while the file or its log may still hold scraps of what was forgotten.
CREATE TABLE purge_owed (only_row INTEGER PRIMARY KEY CHECK (only_row = 1)) STRICT;

-- A game's deadlines are in its record. This is the soonest, so that they can be found.
ALTER TABLE trails ADD COLUMN due_at INTEGER;
CREATE INDEX trails_by_deadline ON trails (due_at) WHERE due_at IS NOT NULL;

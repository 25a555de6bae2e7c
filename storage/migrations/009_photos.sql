-- The scaled-down copy of a photo. Its entry holds the caption, and the copy's SHA-256.
CREATE TABLE photos (
    trail_id INTEGER NOT NULL REFERENCES trails ON DELETE CASCADE,
    n        INTEGER NOT NULL,
    owner    TEXT    NOT NULL,
    data     BLOB    NOT NULL,
    PRIMARY KEY (trail_id, n)
) STRICT;

CREATE INDEX photos_by_owner ON photos (owner);

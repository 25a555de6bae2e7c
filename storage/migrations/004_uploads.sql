-- The bytes themselves, since Discord's addresses expire. A game keeps its own copy of what it read from them.
CREATE TABLE uploads (
    guild_id INTEGER NOT NULL,
    key      TEXT    NOT NULL, -- the name without case, accents or spaces
    name     TEXT    NOT NULL,
    game     TEXT    NOT NULL,
    kind     TEXT    NOT NULL,
    owner    TEXT    NOT NULL,
    filename TEXT    NOT NULL,
    data     BLOB    NOT NULL,
    PRIMARY KEY (guild_id, key)
) STRICT;

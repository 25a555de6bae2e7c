-- When players could not reach the bot. Each game's clock settles against these the next time that it is touched.
CREATE TABLE absences (
    since  INTEGER NOT NULL,
    until  INTEGER NOT NULL,
    shard  INTEGER NOT NULL, -- it concerns the servers on this one of so many shards, so 0 of 1 is all of them
    shards INTEGER NOT NULL,
    PRIMARY KEY (since, shard, shards)
) STRICT;

-- A post may go on a live card, which grows by edits. `since` is that card's first entry, or 0 for a card of its own.
ALTER TABLE owed_posts ADD COLUMN since INTEGER NOT NULL DEFAULT 0;
ALTER TABLE owed_posts ADD COLUMN hands_over INTEGER NOT NULL DEFAULT 0;

-- Where each game's latest live card is.
CREATE TABLE live_cards (
    trail_id INTEGER PRIMARY KEY REFERENCES trails ON DELETE CASCADE,
    since    INTEGER NOT NULL,
    messages TEXT    NOT NULL -- their ids, split by spaces
) STRICT;

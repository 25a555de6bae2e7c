"""One game: its record, who sits where, and what its players and its referee may do."""

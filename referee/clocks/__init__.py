"""Time in a game: deadlines, pings, pauses and quiet hours."""

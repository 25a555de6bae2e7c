"""Events in words, for the events that belong to no one game."""

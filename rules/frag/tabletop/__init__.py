"""Frag on a real board: players state points spent and range, and hold real cards."""

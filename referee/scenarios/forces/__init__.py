"""A whole force as text, one unit to a line: spelling it, reading it, and putting it on the roster."""

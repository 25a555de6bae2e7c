"""Photos of the table: making a copy that is fit to keep, and keeping it with its game."""

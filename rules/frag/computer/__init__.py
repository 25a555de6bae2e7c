"""The veteran: a computer player for Frag on the board."""

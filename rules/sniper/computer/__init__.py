"""The veteran: a computer player for either side."""

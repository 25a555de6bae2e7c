"""Frag, by Steve Jackson Games, with Douglas Cole's Camping Out option (2003)."""

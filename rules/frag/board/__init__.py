"""Frag with Umpire holding the map, the decks and the standing orders."""

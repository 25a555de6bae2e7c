"""Runs games: who may do what, the dice, and the journal. `play.py` alone locks and commits."""

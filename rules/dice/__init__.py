"""Dice as the rules see them: throws, rolls with their working, and exact chances."""

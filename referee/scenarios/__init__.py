"""Choosing a game's scenario, from the built-in ones and the files that people bring."""

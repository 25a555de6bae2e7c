"""Frag in words and pictures."""

"""Sniper! on a real map: players plot on paper, and each mission resolves as it is given."""

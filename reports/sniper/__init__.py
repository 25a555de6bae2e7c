"""Sniper! in words and pictures."""

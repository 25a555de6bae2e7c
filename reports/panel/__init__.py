"""The private panel on which a turn is played by tapping. Each game fills in its screens; see `screen.py`."""

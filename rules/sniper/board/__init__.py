"""Sniper! with Umpire holding the map and both plots, and showing each side only what its men see."""

"""Geometry, all on integers: floats miss exact corner touches."""

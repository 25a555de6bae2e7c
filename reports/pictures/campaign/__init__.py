"""A campaign's map. Its points are complex numbers, across and down in pixels, which keeps the geometry short."""

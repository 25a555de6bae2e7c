"""The players' own map under a grid, which any tabletop game can be played on."""

"""Sidney Street with Umpire holding the map: it measures, checks arcs and cover, and runs the rout."""

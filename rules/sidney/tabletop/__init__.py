"""Sidney Street with the figures on a real table: players state range and cover."""

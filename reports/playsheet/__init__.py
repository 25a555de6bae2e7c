"""How a playsheet's game is shown."""

"""How the computer plays on the board."""

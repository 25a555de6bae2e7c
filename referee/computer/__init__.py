"""Computer players, in real games and in simulations."""

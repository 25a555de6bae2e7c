"""The cards that Umpire shows, one module for each kind."""

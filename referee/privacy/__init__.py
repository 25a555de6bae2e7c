"""Removing a person from all that is kept, while the games that they were in go on."""

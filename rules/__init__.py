"""The games. Nothing here knows Discord, a database, a clock or a source of randomness."""

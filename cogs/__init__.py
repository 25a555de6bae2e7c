"""Discord: slash commands, buttons, and getting cards into channels."""

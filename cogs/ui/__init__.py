"""What the commands share: answering an interaction, and turning a card into Discord's messages."""

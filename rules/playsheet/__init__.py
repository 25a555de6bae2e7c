"""Any one-page skirmish sheet, played on the tabletop from its file."""

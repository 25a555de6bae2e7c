"""Sidney Street in words."""

"""SQLite. It keeps text and numbers, and knows nothing of what they mean."""

"""The Siege of Sidney Street, from the playsheet on Glenn's wargames blog (2019)."""

"""Scenarios and tables from the files that people bring."""

"""Linked battles."""

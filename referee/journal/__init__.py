"""The record of every order and roll, and the proof that it is honest."""

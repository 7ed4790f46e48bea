"""Newcomers, and the end of a season."""

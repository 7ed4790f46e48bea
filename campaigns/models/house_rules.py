"""A world's own versions of the rules."""

"""The game: its engine, rulebook, rule pages and tools.

All of this package is internal, and may change. docs/reference.md lists what is public.
"""

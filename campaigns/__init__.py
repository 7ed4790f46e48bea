"""The group: campaigns, players, battles and the calendar.

All of this package is internal, and may change. docs/reference.md lists what is public.
"""

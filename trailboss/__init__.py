"""The ground: settings, accounts, form helpers and the server.

All of this package is internal, and may change. docs/reference.md lists what is public.
"""

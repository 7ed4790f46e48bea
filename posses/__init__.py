"""The posses: rosters, the shop, the ledger, Wounds and the journal.

All of this package is internal, and may change. docs/reference.md lists what is public.
"""

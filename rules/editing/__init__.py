"""Changing a rulebook: its forms, its TOML, its faults and what differs."""

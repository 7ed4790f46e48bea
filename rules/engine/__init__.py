"""The game in plain Python: frozen values in, frozen values out, and no Django."""

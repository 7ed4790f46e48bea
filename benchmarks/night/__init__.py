"""A busy game night over HTTP, which `rush` and `kills` both play and then check."""

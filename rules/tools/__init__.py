"""The open rule tools. Each is a `Tool` in a module of its own, listed in `kit`."""

"""A live battle. Its state is the fold of its events over the cards recorded at its start."""

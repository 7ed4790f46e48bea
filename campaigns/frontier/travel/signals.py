from django.dispatch import Signal

# With `act`, `hex_map` and `visits`, each a posse, a date and the hexes that it was in. A receiver
# returns pairs of a posse and a sentence about it.
visited = Signal()

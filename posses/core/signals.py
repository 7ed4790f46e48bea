"""How a service lets the layers above it take part in its act. Each is sent with `act`."""

from django.dispatch import Signal

# Just before the journal entry is written, with its `kind`.
recording = Signal()
# With `entry`, once its rows are put back.
undone = Signal()
# With `posse`, before it buys or sells. A receiver may raise a Refusal.
trading = Signal()

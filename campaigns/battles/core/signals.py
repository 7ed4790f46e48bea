"""How a battle lets the layers above it take part in its act. Each is sent with `act`."""

from django.dispatch import Signal

# With `battle` and `posses`, when it is settled, corrected, voided or restored. `first` is true as
# it is settled. A receiver returns a list of `Changes`, and leaves those posses to be recalculated.
result_changed = Signal()

"""The form behind `templates/posses/core/dice.html`: typed faces, or a roll by the server."""

from rules.fields import DiceField
from trailboss.web.forms import Form


class DiceForm(Form):
    """`faces` cleans to None where the server is to roll."""

    faces = DiceField("The faces")
    # Whether leaving it empty is enough, with no button that says so.
    rolls_unasked = False

    def clean(self) -> None:
        # Typed faces count whichever button sends them.
        if self.cleaned_data.get("faces") != ():
            return
        if self.rolls_unasked or "by_server" in self.data:
            self.cleaned_data["faces"] = None
        else:
            self.add_error("faces", "Type what your dice show, or let the server roll.")

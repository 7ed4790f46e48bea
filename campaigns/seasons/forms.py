from posses.roster.forms import NAME_LENGTH
from trailboss.web.forms import Form, Text, chips, hidden_choice, two_lines

_GRANTS = {
    "both": two_lines("Kills and money", "Kills first, since the levels they bring add rating."),
    "kills": two_lines("Kills only", "Each character rises to the median character's kills."),
    "money": two_lines("Money only", "Rating plus cash rises to the median posse's."),
}


class AwayForm(Form):
    state = hidden_choice(["away", "back"])


class CatchUpForm(Form):
    grant = chips("Grant", _GRANTS, initial="both")


class AdmitForm(Form):
    name = Text("Its name here", NAME_LENGTH)

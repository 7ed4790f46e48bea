from typing import Any

from django import forms

from campaigns.sheets.grids import MAX_BYTES, TOO_BIG
from rules.engine.refusal import Refusal
from trailboss.forms import Form, Text


class SheetForm(Form):
    file = forms.FileField(
        label="File",
        required=False,
        help_text="CSV or .xlsx, up to 5 MB and 5,000 rows.",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
    )
    pasted = forms.CharField(
        label="Or paste the cells",
        required=False,
        strip=False,
        help_text="With the header row. For more than 2 MB, use a file.",
        widget=forms.Textarea({"rows": 6, "spellcheck": "false"}),
    )


class PosseSheetForm(SheetForm):
    name = Text("Name of the posse", 60, required=False, help_text="Blank takes the sheet's.")


def source_in(values: dict[str, Any]) -> bytes | str:
    file, pasted = values["file"], values["pasted"]
    if file and pasted.strip():
        raise Refusal("Give a file or pasted cells, not both.")
    if not file and not pasted.strip():
        raise Refusal("Choose a file, or paste the cells.")
    if file and file.size > MAX_BYTES:
        raise Refusal(TOO_BIG)
    return bytes(file.read()) if file else str(pasted)

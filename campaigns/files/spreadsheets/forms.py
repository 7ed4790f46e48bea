from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator

from campaigns.files.spreadsheets.sources import MAX_BYTES, TOO_BIG
from rules.engine.refusal import Refusal
from trailboss.web.forms import Form, Text, Upload


class SpreadsheetForm(Form):
    file = Upload(
        "File",
        MAX_BYTES,
        TOO_BIG,
        required=False,
        help_text="CSV, .xlsx or .ods, up to 5 MB and 5,000 rows.",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.md,.xlsx,.xls,.ods"}),
    )
    pasted = forms.CharField(
        label="Or paste the cells",
        required=False,
        strip=False,
        # Not `max_length`, at which a browser would cut the table short without a word.
        validators=[MaxLengthValidator(MAX_BYTES, TOO_BIG)],
        help_text="With the header row. Up to 5 MB.",
        widget=forms.Textarea({"rows": 6, "spellcheck": "false"}),
    )


class PreviewForm(Form):
    def __init__(self, data: Any, *, asks_name: bool, name: str) -> None:
        super().__init__(data, initial={"name": name})
        if asks_name:
            told = "Left empty, it takes the sheet's."
            self.fields["name"] = Text("Name of the posse", 60, required=False, help_text=told)


def source_in(values: dict[str, Any]) -> bytes | str:
    file, pasted = values["file"], values["pasted"]
    if file and pasted.strip():
        raise Refusal("Give a file or pasted cells, not both.")
    if not file and not pasted.strip():
        raise Refusal("Choose a file, or paste the cells.")
    return bytes(file.read()) if file else str(pasted)

from django import forms


class Inches(forms.DecimalField):
    def __init__(self, label: str, required: bool) -> None:
        super().__init__(label=label, required=required)

"""Form fields that take input as people type it."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.utils.html import format_html

from trailboss.text.typed import straight, tidied
from trailboss.web import widgets

LARGEST_ID = 999_999_999
TOO_LONG = "Keep it to %(limit_value)d characters; this has %(show_value)d."


class Renderer(TemplatesSetting):
    form_template_name = "trailboss/web/forms/form.html"
    bound_field_class = widgets.BoundField

    def render(self, template_name: str, context: dict[str, Any], request: Any = None) -> str:
        drawn = widgets.draw(template_name, context)
        return super().render(template_name, context, request) if drawn is None else drawn


class Form(forms.Form):
    # The server's messages say more than the browser's, and show without JavaScript too.
    use_required_attribute = False


class Text(forms.CharField):
    """One line, with stray spaces removed."""

    default_error_messages = {"required": "Fill this in."}

    def __init__(self, label: str, limit: int, **options: Any) -> None:
        super().__init__(label=label, max_length=limit, **options)
        self.error_messages["max_length"] = TOO_LONG

    def tidy(self, text: str) -> str:
        return " ".join(text.split())

    def to_python(self, value: Any) -> str:
        return self.tidy(tidied(super().to_python(value) or ""))


class Prose(Text):
    """Notes and reports, which keep their lines."""

    widget = forms.Textarea(attrs={"rows": 4})

    def __init__(self, label: str, limit: int, *, markdown: bool = True, **options: Any) -> None:
        super().__init__(label, limit, **{"required": False, **options})
        if markdown:
            self.help_text = f"{self.help_text} Takes *italics*, **bold** and other Markdown."
        # A browser cuts a longer paste short without a word.
        self.help_text = f"{self.help_text} Up to {limit:,} characters.".lstrip()

    def tidy(self, text: str) -> str:
        return text.strip()


class WholeNumber(forms.IntegerField):
    """Reads `12`, `$12`, `+12`, `-$12`, `1,200` and `4"`."""

    def __init__(self, label: str, low: int, high: int, **options: Any) -> None:
        # A phone's number pad has no minus sign.
        options.setdefault("widget", forms.TextInput({"inputmode": "numeric"} if low >= 0 else {}))
        super().__init__(label=label, min_value=low, max_value=high, **options)
        message = f"Give a whole number from {low:,} to {high:,}."
        for code in ("required", "invalid", "min_value", "max_value"):
            self.error_messages[code] = message

    def to_python(self, value: Any) -> int | None:
        if isinstance(value, str) and (text := straight(value)):
            text = re.sub(r"""\$ ?| ?("|'')$""", "", text)
            if not re.fullmatch(r"[+-]?(\d{1,12}|\d{1,3}(,\d{3}){1,3})(\.0*)?", text):
                raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
            value = text.replace(",", "")
        elif isinstance(value, str):
            value = ""
        return super().to_python(value)


class Upload(forms.FileField):
    def __init__(self, label: str, limit: int, too_big: str, **options: Any) -> None:
        told = {"required": "Choose a file.", "empty": "That file is empty."}
        super().__init__(label=label, error_messages=told, **options)
        self.limit, self.too_big = limit, too_big
        self.widget.attrs |= {"data-limit": limit, "data-too-big": too_big}

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and value.size > self.limit:
            raise forms.ValidationError(self.too_big)


class RowNumber(forms.IntegerField):
    """The number of a row, which a page fills in and nobody types."""

    widget = forms.HiddenInput

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=LARGEST_ID, **options)


def chips(label: str, choices: Any, **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, widget=forms.RadioSelect, **options)


def tick(label: str, **options: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, **options)


def hidden_choice(values: Iterable[str], **options: Any) -> forms.ChoiceField:
    choices = [(value, value) for value in values]
    return forms.ChoiceField(choices=choices, widget=forms.HiddenInput, **options)


def two_lines(title: str, detail: str) -> str:
    """A choice's label with a line of explanation."""
    return format_html("<b>{}</b> <small>{}</small>", title, detail)

"""The markup of fields and widgets. Django spends a template on each, and on each option."""

from collections.abc import Iterator, Mapping
from html import escape
from typing import Any
from urllib.parse import quote

from django import forms
from django.utils.safestring import SafeString, mark_safe

_INPUTS = {
    f"django/forms/widgets/{name}.html" for name in ("text", "hidden", "checkbox", "radio_option")
}


def _text(value: Any) -> str:
    # A lazy text shows whether it is markup only once it is worked out.
    text = str(value)
    return text if isinstance(text, SafeString) else escape(text)


def html_attributes(values: Mapping[str, Any]) -> str:
    return "".join(
        f" {name}" if value is True else f' {name}="{escape(str(value))}"'
        for name, value in values.items()
        if value is not False and value is not None
    )


def draw(template_name: str, context: dict[str, Any]) -> str | None:
    """None for what is left to its template."""
    if template_name in _INPUTS and not context["widget"].get("wrap_label"):
        widget = context["widget"]
        own = {name: widget[name] for name in ("type", "name", "value")}
        return f"<input{html_attributes(own | widget['attrs'])}>"
    return None


class BoundField(forms.BoundField):
    def as_widget(self, widget: Any = None, attrs: Any = None, only_initial: bool = False) -> Any:
        if widget or attrs or only_initial or type(self.field.widget) is not forms.Select:
            return super().as_widget(widget, attrs, only_initial)
        options = "".join(self._options(self._widget.choices, self._chosen))
        own = html_attributes({"name": self.html_name, "id": self.auto_id})
        return mark_safe(f"<select{own}{self._shared}>{options}</select>")

    def as_field_group(self) -> SafeString:
        """The widget with its label, help and errors."""
        kind, label = self.widget_type, _text(self.label)
        if self.use_fieldset:
            described = html_attributes({"aria-describedby": self.aria_describedby or None})
            chips = f'<div class="chips">{self.chips()}</div>'
            inside = f"<fieldset{described}><legend>{label}</legend>{chips}</fieldset>"
        elif kind == "checkbox":
            inside = f'<label class="chip">{self}<span>{label}</span></label>'
        else:
            inside = f'<label for="{escape(self.id_for_label)}">{label}</label>\n{self}'
        if self.help_text:
            name = f"{escape(self.auto_id)}_helptext"
            inside += f'\n<div class="help" id="{name}">{_text(self.help_text)}</div>'
        return mark_safe(f'<div class="field {kind}">{inside}\n{self.errors or ""}</div>\n')

    def chips(self) -> SafeString:
        """Radio buttons or check boxes, each in its label."""
        name = escape(self.html_name)
        shared, chosen = self._shared, self._chosen
        opening = f'<label class="chip"><input type="{self._widget.input_type}" name="{name}"'
        return mark_safe(
            "".join(
                f'{opening} value="{escape(str(value))}"{shared} id="{self._id_of(value)}"'
                f"{' checked' * (str(value) in chosen)}><span>{_text(label)}</span></label>"
                for value, label in self._widget.choices
            )
        )

    @property
    def first_id(self) -> str:
        """Where a link to the field leads."""
        chips = self._widget.choices if self.use_fieldset else ()
        return next((self._id_of(value) for value, _ in chips), self.auto_id)

    def _id_of(self, value: Any) -> str:
        # By value, not by place: a redraw matches elements by id, and the choices may change.
        return quote(f"{self.auto_id}_{value}")

    @property
    def _widget(self) -> Any:
        return self.field.widget

    @property
    def _chosen(self) -> list[str]:
        return list(self._widget.format_value(self.value()))

    @property
    def _shared(self) -> str:
        return html_attributes({**self._widget.attrs, **self.build_widget_attrs({}, self._widget)})

    def _options(self, choices: Any, chosen: list[str]) -> Iterator[str]:
        for value, label in choices:
            if isinstance(label, list | tuple):
                inside = "".join(self._options(label, chosen))
                yield f'<optgroup label="{escape(str(value))}">{inside}</optgroup>'
            else:
                selected = " selected" * (str(value) in chosen)
                yield f'<option value="{escape(str(value))}"{selected}>{_text(label)}</option>'

import pytest

from trailboss.web.right_to_left import with_direction_marks

NUR, ALI = "نور", "עלי"


@pytest.mark.parametrize(
    "marked",
    [
        f"<p>{NUR}| (1 April)</p>",
        f"<p>{NUR}|: $5</p>",
        f"<p>{NUR}| 2 steps</p>",
        f"<p>{NUR}|, {ALI}| · 3 kills</p>",
        f"<p>{NUR} {ALI} won</p>",
        f"<h1>{NUR} 2</h1>",
        f'<input value="{NUR}, {ALI}">',
        f"<textarea>{NUR}, {ALI}</textarea>",
        f'<p class="typed" dir="auto">{NUR}, {ALI}</p>',
    ],
)
def test_a_mark_goes_only_where_the_next_words_would_be_drawn_in(marked):
    assert with_direction_marks(marked.replace("|", "")) == marked.replace("|", "\u200e")

"""A sheet that we wrote reads back the same."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from campaigns.files.spreadsheets import records
from campaigns.files.spreadsheets.cells import Names
from campaigns.files.spreadsheets.download_views import _file
from campaigns.files.spreadsheets.posse_writing import posse_rows
from posses.arrivals.arrival import (
    Arrival,
    ArrivingHurt,
    Belonging,
    Choice,
    Named,
    NewCharacter,
    NewMount,
    Payment,
    Upgrade,
)
from rules.engine.facts import Tweak
from rules.engine.items import upgrade_price
from rules.engine.rulebook import default_rules
from rules.engine.schema.entries import Weapon
from tests.campaigns.files import sheets
from tests.club import refused
from tests.rules.editing.writable import parts, seeded, texts, typed
from trailboss.text.typed import fold

RULES = default_rules()


def sheet(rows):
    return _file("", "", rows).content


def posse_back(rules, arrival):
    return sheets.posse(sheet(posse_rows(rules, arrival)), rules=rules)


@pytest.mark.slow
@seeded(80)
@given(st.lists(parts(Weapon), min_size=1, max_size=3))
def test_a_weapon_list(weapons):
    table = {f"own-{place}": each for place, each in enumerate(weapons)}
    rules = RULES.model_copy(update={"weapons": {k: Weapon(**v) for k, v in table.items()}})
    rows = records.weapon_rows(rules)
    assert sheets.weapons(sheet(rows), before=table) == table


_NOTES = st.just("") | texts(2000, extra=["\n", "\t", "\n\n", "\n="])
_PAID = st.builds(Payment, st.integers(0, 10_000), st.booleans())
_TWEAKS = st.lists(
    st.builds(Tweak, st.just("movement"), st.sampled_from([-50, 1]), typed(200)), max_size=2
).map(tuple)
_CHARACTERS = st.builds(
    NewCharacter,
    typed(),
    gender=st.just("") | typed(30),
    level=st.just(1),
    tweaks=_TWEAKS,
    notes=_NOTES,
    paid=_PAID,
)


@st.composite
def arrivals(draw):
    characters = draw(st.lists(_CHARACTERS, min_size=1, max_size=3))
    characters += characters[: draw(st.integers(0, 1))]
    rider = draw(st.none() | st.integers(0, len(characters) - 1))
    mount = NewMount(draw(typed()), Named("raptor", "Raptor"), rider, notes=draw(_NOTES))
    return Arrival(
        draw(typed()),
        draw(st.integers(-1000, 1000)),
        tuple(characters),
        (mount,),
        former=tuple(draw(st.lists(typed(), max_size=2))),
        veteran=draw(st.booleans()),
        notes=draw(_NOTES),
    )


@pytest.mark.slow
@seeded(80)
@given(arrivals())
def test_a_posses_own_words(arrival):
    assert posse_back(RULES, arrival) == arrival


def renamed(**tables):
    """The default rules, with some entries of these tables given new names."""
    return RULES.model_copy(
        update={
            part: getattr(RULES, part)
            | {
                slug: getattr(RULES, part)[slug].model_copy(update={"name": name})
                for slug, name in names.items()
            }
            for part, names in tables.items()
        }
    )


@pytest.mark.slow
@seeded(120)
@given(st.lists(texts(), min_size=6, max_size=6, unique_by=fold), st.booleans())
@example(["Bow", "Explosive Bow +1A", "Bow +1A", "Courage", "Cut, Sore", "None"], True)
@example(["Bow", "Explosive Bow", "Explosive Bow Explosive Bow", "+1 Aim", "x", "-"], True)
def test_a_posse_under_a_clubs_own_names(names, upgraded):
    gun, knife, spurs, trait, limp, breed = names
    rules = renamed(
        weapons={"six-shooter": gun, "club": knife},
        gear={"spurs": spurs},
        traits={"quick-draw": trait},
        character_injuries={"limp": limp},
        breeds={"raptor": breed},
    )
    kinds = ("attacks", "explosive") * upgraded
    upgrades = tuple(Upgrade(each, Payment(upgrade_price(rules, each))) for each in kinds)
    items = (
        Belonging("weapon", Named("six-shooter", gun), Payment(3), upgrades),
        Belonging("weapon", Named("club", knife), Payment(rules.weapons["club"].price)),
        Belonging("gear", Named("spurs", spurs), Payment(rules.gear["spurs"].price)),
    )
    scar = Named("limp", limp)
    leader = NewCharacter(
        "Ada",
        level=1,
        picks=(
            Choice("trait", Named("quick-draw", trait)),
            Choice("stat", Named("courage", "+1 Courage")),
        ),
        items=items,
        scars=(ArrivingHurt(scar), ArrivingHurt(scar, True), ArrivingHurt(scar, True)),
    )
    mount = NewMount("Rex", Named("raptor", breed))
    arrival = Arrival("Reds", 0, (leader,), (mount,), items, veteran=True)
    assert posse_back(rules, arrival) == arrival


def posse(text):
    return sheets.posse(text)


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("\u200e,Movement +1", "Row 2.*(no name|fill this in)"),
        ("Ada,Movement +51", "by 50 at most"),
    ],
)
def test_a_sheet_holds_to_what_the_forms_do(row, reason):
    with refused(reason):
        posse(f"Name,Adjustments\n{row}")


def test_a_sheet_takes_curled_inch_marks():
    head = "Name,Type,Size,Price,Short,Attacks,Damage,Blast"
    text = f"{head}\nGun,Gun,S,1,1\u201c-3\u2019\u2019,1,1,2\u201c"
    gun = sheets.weapons(text)["gun"]
    assert (gun["short"], gun["blast"]) == ("1-3", 2)


def test_a_vowel_mark_makes_another_name():
    assert Names("trait", [("कमला", 1)]).get("कमल") is None

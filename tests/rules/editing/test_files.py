"""A rulebook as a TOML file."""

import pytest

from rules.editing.reading import read_rules
from rules.editing.shape import FORMAT, plain
from rules.editing.typed_effects import effects_text, examples, read_effects
from rules.editing.writing import write_rules
from rules.engine.refusal import Refusal
from tests.rules.club import BARE, CHANGED
from tests.rules.making import RULES, edited

TEXT = write_rules(plain(RULES))
QUOTED = edited(gear={"spurs": {"name": 'Łu\'s "Spurs" \\ # 恐竜'}}, levels={"max_level": 14})


def refusal_of(content):
    with pytest.raises(Refusal) as caught:
        read_rules(content if isinstance(content, bytes) else content.encode())
    return str(caught.value)


@pytest.mark.parametrize("rules", [RULES, BARE, QUOTED], ids=["default", "bare", "quoted"])
def test_a_download_reads_back_the_same(rules):
    assert read_rules(write_rules(plain(rules)).encode()) == rules


def test_a_download_explains_itself_and_keeps_effects_on_one_line():
    assert "# Kills for each level: 1 to 1000" in TEXT
    assert "effects = { movement = -1, hp = 2 }" in TEXT


def test_a_retired_entry_is_left_out_unless_a_trait_requires_it():
    rules = read_rules(write_rules(plain(CHANGED)).encode())
    assert "katana" not in rules.weapons
    assert rules.traits["quick-draw"].retired


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_marks_and_line_ends_make_no_difference(encoding, end):
    assert read_rules(write_rules(plain(QUOTED)).replace("\n", end).encode(encoding)) == QUOTED


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('roll = "12-14"', 'roll = "12-13"', "Character injuries: there is a gap at 14."),
        ('roll = "12-14"', 'roll = "12-15"', "Limp and Gutshot overlap at 15."),
        ('roll = "34-36"', 'roll = "34-37"', "Cracked Skull: 34-37 lies outside 3 to 36."),
        ('"Quick Draw"', '"Quick Draw"\nrequires = "double-shot"', "a cycle, as"),
        (
            "hp = 2 }",
            "hpp = 2 }",
            'Duster, effects: "hpp" is not a known effect. Did you mean "hp"',
        ),
        ("hp = 2 }", "zzz = 2 }", "Use movement, armor, hp"),
        ('long = "10-14"', 'long = "2-4"', "Weapons, Bazooka: its bands are out of order"),
        ("kills_per_level", "kils_per_level", 'Did you mean "kills_per_level"?'),
        ("[weapons.katana]", "[wepons.katana]", 'Did you mean "weapons"?'),
        ("[weapons.katana]", "[weapons.Kat_ana]", '"Kat_ana" cannot be a key'),
        ('name = "Beak"', 'nme = "Beak"', 'weapons, number 1: "nme" is not a known key'),
        ("win = 10", "win = 99999999999999999999", "win: give a whole number from 0 to 10,000."),
        ("win = 10", "win = true", "Pay and standings, win: give a whole number"),
        ("win = 10", "win = nan", "give a whole number"),
        ("win = 10", "win = 0x" + "f" * 9000, "give a whole number"),
        ("win = 10", "win = " + "9" * 9000, "under [pay] (win = 999"),
        ("win = 10", "win = " + "[" * 9000, "nested far deeper"),
        ("win = 10", "win = " + "[" * 50 + "]" * 50, "nested far deeper"),
        ("win = 10", "a." * 900 + "a = 1", "nested far deeper"),
        ("win = 10", "win = {" + "a." * 90_000 + "a = 1}", "nested far deeper"),
        ("win = 10", "win = 10\nwin = 9", "That key is given twice"),
        ('"Katana"', "\u201cKatana\u201d", "Use straight quotes"),
        ('size = "small"', 'size = "tiny"', "size: give small, medium or large."),
        (f"format = {FORMAT}", f"format = {FORMAT + 1}", f"Format: give {FORMAT}."),
    ],
    ids=lambda value: value[:24],
)
def test_a_fault_is_told_with_its_entry(old, new, told):
    assert old in TEXT
    assert told in refusal_of(TEXT.replace(old, new, 1))


def test_a_misspelt_key_is_one_fault():
    assert "missing" not in refusal_of(TEXT.replace("kills_per_level", "kils_per_level"))


def test_what_is_not_a_rulebook_is_refused():
    assert "over 1 MB" in refusal_of(TEXT + "#" * 2**20)
    assert "holds no rules" in refusal_of("# nothing")
    assert "UTF-8" in refusal_of(TEXT.replace("Katana", "Épée").encode("cp1252"))
    assert "UTF-8" in refusal_of(TEXT.encode("utf-16-le"))
    assert "[posse] is missing" in refusal_of("format = 1")


@pytest.mark.parametrize("phrase", examples())
def test_every_effect_can_be_typed(phrase):
    assert effects_text(read_effects(phrase)[0]) == phrase


def test_effects_are_read_as_people_type_them():
    typed = 'movement \u22121", -2 RANGED attacks; may not charge; Lingers.; note: Limps, loudly'
    expected = {"movement": -1, "ranged_attacks": -2, "no_charge": True}
    assert read_effects(typed) == (expected | {"reminder": "Limps, loudly"}, True)
    with pytest.raises(Refusal, match='Did you mean "-2 Movement"'):
        read_effects("-2 Movment")

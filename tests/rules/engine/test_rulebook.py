import pytest
from pydantic import ValidationError

from rules.engine.rulebook import Rules
from tests.rules.making import RULES, edited

LONG_CHAIN = {
    f"t{n}": {"name": f"T{n}", "tree": "Tall", "requires": f"t{n - 1}" if n else None}
    for n in range(11)
}


def test_a_rulebook_reads_back_as_it_was_stored():
    assert Rules.model_validate_json(RULES.model_dump_json(exclude_defaults=True)) == RULES


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"character_injuries": {"limp": {"roll": "12-13"}}}, "a gap at 14"),
        ({"character_injuries": {"limp": {"roll": "12-15"}}}, "Limp and Gutshot overlap at 15"),
        ({"character_injuries": {"limp": {"retired": True}}}, "a gap at 12, 13, 14"),
        ({"traits": {"quick-draw": {"requires": "double-shot"}}}, "a cycle"),
        ({"traits": {"quick-draw": {"requires": "nothing"}}}, "not a trait"),
        ({"traits": LONG_CHAIN}, "at most 10 traits"),
        ({"weapons": {"bazooka": {"long": "2-4"}}}, "out of order"),
        ({"breeds": {"ducky": {"track": "- Q X"}}}, "not a box"),
        ({"levels": {"kills_per_level": 0}}, "greater than or equal to 1"),
        ({"levels": {"kills_per_level": True}}, "valid integer"),
        ({"levels": {"kils_per_level": 5}}, "Extra inputs"),
    ],
)
def test_a_faulty_rulebook_is_refused_with_its_fault(changes, fault):
    with pytest.raises(ValidationError, match=fault):
        edited(**changes)

"""What the table asks of the players while creatures play themselves."""

from typing import NamedTuple

from rules.engine.table import orders
from rules.engine.table.models import Model
from rules.engine.table.state import Table

_LABELS = {orders.CHARGE: "It charged", orders.CLOSE: "Already in contact"}


class OrderCard(NamedTuple):
    model: Model
    turn: str
    given: orders.Instruction
    targets: list[Model]
    # Each one's value, its label, and its inches.
    answers: list[tuple[str, str, str]]
    # How many have this same order to carry out.
    alike: int

    @property
    def faces(self) -> tuple[int]:
        return (self.model.order,)

    @property
    def likely(self) -> str:
        """The target's key, or else that of its last one, who is probably still the nearest."""
        return self.given.target.key if self.given.target else self.model.attacked

    @property
    def verb(self) -> str:
        name = self.given.order.name
        return name[:1].lower() + name[1:]

    @property
    def shoots(self) -> bool:
        return any(inches for *_, inches in self.answers)


def order_card(table: Table) -> OrderCard | None:
    """For the first creature that has an order to carry out."""
    ordered = (each for each in table.models.values() if each.order and each.present)
    model = next((each for each in ordered if orders.temperament_of(table, each)), None)
    if model is None or table.ended or not (foes := orders.foes_of(table, model)):
        return None
    gun = orders.best_weapon(model, melee=False)
    bands = {} if gun is None else model.weapons[gun].bands
    answers = [
        (each, _LABELS.get(each, each.title()), f'{bands[each]}"' if each in bands else "")
        for each in orders.answers_for(table, model, night=table.night)
    ]
    answers.append((orders.OUT_OF_REACH, "Out of reach", ""))
    given, alike = orders.instruction_for(table, model), len(orders.under_orders(table, model))
    return OrderCard(model, table.turn_of(model), given, foes, answers, alike)


def packs_to_act(table: Table) -> list[tuple[Model, int, str]]:
    """When it is their side's turn: the first of each kind, how many are ready, and its turn."""
    busy = any(each.order and each.present for each in table.models.values())
    if busy or table.to_roll or table.is_decided or table.ended or (side := table.turn) is None:
        return []
    firsts: dict[str, Model] = {}
    for model in (each for each in table.waiting(side) if not each.wanders):
        if model.creature and orders.temperament_of(table, model) and orders.foes_of(table, model):
            firsts.setdefault(model.creature.name, model)
    return [(one, len(orders.pack_of(table, one)), table.turn_of(one)) for one in firsts.values()]

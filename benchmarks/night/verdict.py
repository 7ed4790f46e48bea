"""How `rush` and `kills` end."""

import sys

from benchmarks.night.books import KINDS, Books

_SHOWN = 20


def pronounce(books: Books) -> None:
    done, actions = books.acknowledged, books.actions.values()
    print(f"Acknowledged: {done.total()} ({', '.join(f'{kind} {done[kind]}' for kind in KINDS)})")
    print(f"Of those, tapped twice: {sum(each.double and each.acknowledged for each in actions)}")
    print(f"Refused by the rules, as another phone came first: {len(actions) - done.total()}")
    if books.faults:
        sys.exit("\n".join([*books.faults[:_SHOWN], f"Faults: {len(books.faults)}"]))
    print("Faults: 0. Each acknowledged action is stored once, nothing else is, and audit passes.")

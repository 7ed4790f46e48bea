from posses.models.journal import JournalEntry, Mention
from posses.models.ledger import Adjustment, LedgerEntry, Purchase
from posses.models.outings import FOUGHT, Appearance, Casualty, Kill, Outing, Result, Status, Wound
from posses.models.photos import Photo
from posses.models.roster import Item, LevelUp, Member, Posse
from posses.models.world import Row, World

__all__ = [
    "FOUGHT",
    "Adjustment",
    "Appearance",
    "Casualty",
    "Item",
    "JournalEntry",
    "Kill",
    "LedgerEntry",
    "LevelUp",
    "Member",
    "Mention",
    "Outing",
    "Photo",
    "Posse",
    "Purchase",
    "Result",
    "Row",
    "Status",
    "World",
    "Wound",
]

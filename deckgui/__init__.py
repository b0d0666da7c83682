"""A laboratory for a deck of cards. See docs/python.md."""

from deckgui.api import Answer, Deal, ask, audit_log, deal, identify, load_deck, shuffle
from deckgui.audit.identify import Identification
from deckgui.audit.verdict import Audit
from deckgui.core.about import VERSION
from deckgui.core.cards import Card
from deckgui.core.deck import Deck
from deckgui.core.errors import InputError
from deckgui.core.notation import write_card
from deckgui.core.table import Hand

__version__ = VERSION
__all__ = [
    "Answer",
    "Audit",
    "Card",
    "Deal",
    "Deck",
    "Hand",
    "Identification",
    "InputError",
    "ask",
    "audit_log",
    "deal",
    "identify",
    "load_deck",
    "shuffle",
    "write_card",
]

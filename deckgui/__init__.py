"""A laboratory for a deck of cards. See docs/python.md.

Each name is imported at its first use. The `deckgui` command runs this file before any code of
its own, and could not answer Ctrl-C quietly while NumPy loaded here.
"""

# Type checkers and PyInstaller follow the imports below. Even `typing` is slow to load.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from deckgui.api import (
        Answer,
        Deal,
        advise,
        ask,
        audit_log,
        by_turn,
        deal,
        identify,
        load_deck,
        shuffle,
    )
    from deckgui.audit.verdict import Audit
    from deckgui.core.cards import Card
    from deckgui.core.deck import Deck
    from deckgui.core.errors import InputError
    from deckgui.core.notation import write_card
    from deckgui.core.table import Hand
    from deckgui.marking.identify import Identification
    from deckgui.odds.blackjack.gains import Advice

    __version__: str
else:
    _OUTSIDE_API = {
        "Advice": "deckgui.odds.blackjack.gains",
        "Audit": "deckgui.audit.verdict",
        "Card": "deckgui.core.cards",
        "Deck": "deckgui.core.deck",
        "Hand": "deckgui.core.table",
        "Identification": "deckgui.marking.identify",
        "InputError": "deckgui.core.errors",
        "write_card": "deckgui.core.notation",
    }

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name == "__version__":
            return import_module("deckgui.core.about").VERSION
        if name not in __all__:
            raise AttributeError(f"module 'deckgui' has no attribute {name!r}")
        globals()[name] = getattr(import_module(_OUTSIDE_API.get(name, "deckgui.api")), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__, "__version__"})


__all__ = [
    "Advice",
    "Answer",
    "Audit",
    "Card",
    "Deal",
    "Deck",
    "Hand",
    "Identification",
    "InputError",
    "advise",
    "ask",
    "audit_log",
    "by_turn",
    "deal",
    "identify",
    "load_deck",
    "shuffle",
    "write_card",
]

"""The ready games of `resources/games.json`: their piles, layout and questions."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from deckgui.core.about import resource
from deckgui.core.errors import InputError
from deckgui.core.words import quoted, suggestion
from deckgui.odds.key_cards import KeyCards
from deckgui.odds.piles import Role

MOST_PLAYERS = 10


@dataclass(frozen=True, kw_only=True)
class Step:
    """A deal after the first, such as the flop: up to `cards` face-up cards, or else one more."""

    title: str
    pile: str
    cards: int | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """A ready game. It stays the game when the user changes its piles' sizes, rules or cards."""

    # What `--game` and saved tables call it.
    name: str
    title: str
    piles: str
    roles: Mapping[str, Role]
    # Each question by its title. The first is asked when the game is chosen.
    questions: Mapping[str, str]
    # Rows of pile names, with "" for a gap.
    layout: Sequence[Sequence[str]] = ()
    # Questions that are answered over each pile on the table.
    captions: Sequence[str] = ()
    face_down: Sequence[str] = ()
    steps: Sequence[Step] = ()
    deck_face_down: bool = False
    from_here: bool = False
    is_dealt_sorted: bool = False
    aces_are_low: bool = False
    # Set in a game of opening hands, which is played with the user's own deck.
    key_cards: KeyCards | None = None
    # With more than two players this pile becomes a group, so that the questions still hold.
    rival_pile: str = ""

    @property
    def by_players(self) -> dict[int, str]:
        """The piles for each number of players; empty where there is no such choice."""
        if not self.rival_pile:
            return {}
        rival = f"{self.rival_pile}:"
        more = range(3, MOST_PLAYERS + 1)
        return {2: self.piles} | {n: self.piles.replace(rival, f"{rival} {n - 1} x") for n in more}

    def lists(self, piles: str) -> bool:
        """Whether these piles can be had from the window's lists alone."""
        return piles == self.piles or piles in self.by_players.values()

    def has_its_piles_in(self, names: Sequence[str]) -> bool:
        """Whether these piles include its own, any of which may have become a group."""
        return self.roles.keys() <= {*names, *(re.sub("[0-9]+$", "", name) for name in names)}

    @property
    def first_question(self) -> str:
        return next(iter(self.questions.values()))


@cache
def games() -> dict[str, Game]:
    """Every ready game, by its name."""
    found = {}
    for name, written in json.loads(resource("games.json").read_text(encoding="utf-8")).items():
        written["roles"] = {pile: Role(role) for pile, role in written["roles"].items()}
        written["steps"] = [Step(**step) for step in written.get("steps", ())]
        if "key_cards" in written:
            written["key_cards"] = KeyCards(**written["key_cards"])
        found[name] = Game(name=name, **written)
    return found


def find_game(name: str) -> Game:
    if (found := games().get(name.strip().lower())) is None:
        advice = suggestion(name, games()) or f" Choose from {', '.join(games())}."
        raise InputError(f"There is no game {quoted(name)}.{advice}", "game")
    return found

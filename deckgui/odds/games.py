"""Games: ready piles, each with a layout and a few questions, from `resources/games.json`."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache

from deckgui.core.about import resource
from deckgui.core.deck import Deck
from deckgui.core.errors import InputError
from deckgui.core.words import quoted, suggestion
from deckgui.odds.language.rules import parse_piles
from deckgui.odds.language.syntax import Node, parse
from deckgui.odds.request import Request

# What a question calls the hands of "4 hands of 10".
PLAYERS = "players"
_MOST_PLAYERS = 10
_WIDEST_ROW = 5
# More seats in a row leave little room for their captions.
_ROOMY_ROW = 3
# The words of `language.over_piles`, which the first paint must not load.
_OVER_PILES = ("any", "all", "hands", "highest", "lowest", "showdown")


@dataclass(frozen=True, kw_only=True)
class Step:
    """Brings a pile up to `cards` face-up cards or, with none given, by one."""

    title: str
    pile: str
    cards: int | None = None


@dataclass(frozen=True, kw_only=True)
class Game:
    """A deck gets the first of `piles` that suits it. `questions` are by their words.

    `layout` is rows of pile names, with "" for a gap. `captions` are asked of each pile on the
    table. Deal leaves a pile that has `steps` for them to fill. A game that `needs_tag` is for any
    deck, and has its mulligan rule once some card has that tag. With more than two players, the
    `rival_pile` becomes a group of the same name, so that the questions still hold.
    """

    title: str
    piles: Sequence[str]
    questions: Mapping[str, str]
    layout: Sequence[Sequence[str]] = ()
    captions: Sequence[str] = ()
    face_down: Sequence[str] = ()
    steps: Sequence[Step] = ()
    deck_face_down: bool = False
    from_here: bool = False
    is_dealt_sorted: bool = False
    needs_tag: str = ""
    rival_pile: str = ""

    @property
    def by_players(self) -> dict[int, str]:
        """The piles for each number of players; empty where there is no such choice."""
        if not self.rival_pile:
            return {}
        (for_two,) = self.piles
        rival = f"{self.rival_pile}:"
        more = range(3, _MOST_PLAYERS + 1)
        return {2: for_two} | {n: for_two.replace(rival, f"{rival} {n - 1} x") for n in more}

    def lists(self, piles: str) -> bool:
        """Whether these piles can be had from the window's lists alone."""
        return piles in self.piles or piles in self.by_players.values()

    def piles_for(self, deck: Deck, *, in_use: str = "") -> str:
        """The number of players `in_use` stays, if the deck has the cards for it."""
        from deckgui.odds.question import fits  # The first screen lists games, and tries none.

        *demanding, plain = self.piles
        if in_use in self.by_players.values():
            demanding.insert(0, in_use)
        trial = Request(deck=deck, question="size")
        return next((each for each in demanding if fits(replace(trial, piles=each))), plain)


@cache
def games() -> dict[str, Game]:
    written = json.loads(resource("games.json").read_text(encoding="utf-8"))
    return {
        name: Game(**game | {"steps": [Step(**step) for step in game.get("steps", ())]})
        for name, game in written.items()
    }


def game_with(piles: str) -> Game | None:
    """The game whose piles are among these, whatever rules and known cards they were given."""

    def names(text: str) -> set[str]:
        return set(re.findall(r"(\w+)\s*:", text.casefold()))

    return next((game for game in games().values() if names(game.piles[0]) <= names(piles)), None)


def chosen_piles(deck: Deck, cards: int | None, piles: str, game: str) -> str:
    """The piles' text, from whichever one way of setting up was given; empty for one hand."""
    if (cards is not None) + bool(piles.strip()) + bool(game) != 1:
        raise InputError("Say what is dealt in one way: with cards, with piles, or with a game.")
    if not game:
        return piles
    if (found := games().get(game.strip().lower())) is None:
        advice = suggestion(game, games()) or f" Choose from {', '.join(games())}."
        raise InputError(f"There is no game {quoted(game)}.{advice}", "game")
    return found.piles_for(deck)


def piles_of_hands(hands: int, cards: int, *asked: str) -> str:
    """So many hands as piles, if what is asked reads more than one; else empty, for one hand."""
    return f"{PLAYERS}: {hands} x {cards}" if any(_reads_several(t, hands) for t in asked) else ""


def _reads_several(text: str, hands: int) -> bool:
    def reads(node: Node) -> bool:
        names_players = node.form == "word" and re.fullmatch(f"{PLAYERS}[0-9]*", node.text)
        is_over_piles = node.form == "call" and node.text in _OVER_PILES and hands > 1
        return bool(names_players) or is_over_piles or any(map(reads, node.children))

    try:
        return reads(parse(text, "question"))
    except InputError:
        return False


@dataclass(frozen=True)
class Seating:
    """Each pile's name, in dealing order, with its size: 0 where that is not fixed."""

    sizes: Mapping[str, int] = field(default_factory=dict)
    layout: Sequence[Sequence[str]] = ()
    has_known_cards: bool = False


@lru_cache(maxsize=8)
def seating(piles: str) -> Seating:
    """Nobody is seated for text that cannot be read."""
    try:
        written = parse_piles(piles)
    except InputError:
        return Seating()
    members = {pile.name: pile.member_names for pile in written}
    sizes = {name: pile.size or 0 for pile in written for name in members[pile.name]}
    has_known_cards = any(pile.known for pile in written)
    game = game_with(piles)
    return Seating(sizes, _layout(game, members) if game else (), has_known_cards)


def _layout(game: Game, members: Mapping[str, Sequence[str]]) -> Sequence[Sequence[str]]:
    """A group sits in its pile's place, and piles that were added join the first row."""
    placed = {name for line in game.layout for name in line if name}
    if not placed or not placed <= set(members):
        return ()
    rows = [[each for name in line for each in members.get(name, [""])] for line in game.layout]
    rows[0] += [each for name in members if name not in placed for each in members[name]]
    if game.rival_pile:
        rows = _round_the_table(rows)
    return rows if max(map(len, rows)) <= _WIDEST_ROW else ()


def _round_the_table(rows: Sequence[list[str]]) -> list[list[str]]:
    """The ends of a crowded far row move round the sides, and the seats run clockwise."""
    far, middle, near = rows
    if len(far) >= _MOST_PLAYERS - 1:  # Or five would be left in the far row.
        *far, last = far
        near = [*near, last]
    if len(far) > _ROOMY_ROW:
        left, *far, right = far
        near = [left, *near, right]
    if len(far) > _ROOMY_ROW:
        left, *far, right = far
        middle = [left, *middle, right]
    return [far, middle, near]

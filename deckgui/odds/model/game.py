"""A game: the roles of its piles, their layout and its questions. See `resources/games.json`."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from deckgui.core.about import resource
from deckgui.core.deck import Deck
from deckgui.core.errors import InputError
from deckgui.core.words import quoted, suggestion, word_key
from deckgui.odds.model.piles import Role
from deckgui.odds.model.ranking import Ranking

MOST_PLAYERS = 10


@dataclass(frozen=True, kw_only=True)
class LaterDeal:
    """A deal to one pile after the game's first deal, such as the flop."""

    # The text of the button that deals it.
    title: str
    pile: str
    # How many of the pile's cards are face up afterwards. With None, it deals one more each time.
    cards: int | None = None


@dataclass(frozen=True, kw_only=True)
class KeyCards:
    """The cards that a game's mulligan rule counts, such as lands, in a deck of the user's own.

    They have the `tag`, and have `but_not` neither as a tag nor in their name: Pokémon lists call
    both creatures and Energy "Basic", and only the creatures count.
    """

    tag: str
    title: str
    but_not: str = ""

    def excluded(self, deck: Deck) -> frozenset[int]:
        """Return the places of the cards that have the tag and still do not count."""
        if not self.but_not:
            return frozenset()
        by_tag = _tagged(deck, self.but_not)
        return frozenset(
            place
            for place in _tagged(deck, self.tag)
            if place in by_tag or self.but_not in word_key(deck.cards[place].name).split()
        )

    def are_in(self, deck: Deck) -> bool:
        return _tagged(deck, self.tag) != self.excluded(deck)


def _tagged(deck: Deck, word: str) -> frozenset[int]:
    """Return the cards that a question counts by this word: by a tag, or else by their name."""
    spellings = (word, f"{word}s")
    tagged = frozenset[int]().union(*(deck.tags.get(each, ()) for each in spellings))
    return tagged or frozenset(at for at, c in enumerate(deck) if c.name.casefold() in spellings)


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """A ready game: one entry of `resources/games.json`, whose keys are these fields.

    It stays the game when the user changes its piles' sizes, rules or cards.
    """

    # The entry's own key, and what `--game` and saved tables call it.
    name: str
    # What the window's Game list calls it.
    title: str
    # What the Piles field is filled with when the game is chosen.
    piles: str
    # The role of every pile, by the pile's name. The JSON has the values of `Role`.
    roles: Mapping[str, Role]
    # Each question's text by its title. The first is asked when the game is chosen.
    questions: Mapping[str, str]
    # Where the piles lie on the table: rows of pile names, with "" for a gap.
    layout: Sequence[Sequence[str]] = ()
    # Questions that are answered over each pile on the table.
    captions: Sequence[str] = ()
    # The names of the piles that are dealt face down.
    face_down: Sequence[str] = ()
    # What is dealt after the first deal, in order. The first deal leaves these piles out.
    later_deals: Sequence[LaterDeal] = ()
    # Whether choosing the game makes the odds take the table's face-up cards as known.
    from_here: bool = False
    # Whether the hands are sorted as soon as they are dealt.
    is_dealt_sorted: bool = False
    # Whether questions rank the ace below the two.
    aces_are_low: bool = False
    # How it ranks poker hands. It is played with no card below that ranking's lowest.
    ranking: Ranking = Ranking.STANDARD
    # Set in a game of opening hands, which is played with the user's own deck.
    key_cards: KeyCards | None = None
    # With more than two players this pile becomes a group, so that the questions still hold.
    # With "", the number of players is fixed.
    rival_pile: str = ""
    # Set in blackjack with a player: its piles when the dealer hits soft 17.
    piles_hitting_soft_17: str = ""

    @property
    def by_players(self) -> dict[int, str]:
        """The piles for each number of players; empty where there is no such choice."""
        if not self.rival_pile:
            return {}
        rival = f"{self.rival_pile}:"
        more = range(3, MOST_PLAYERS + 1)
        return {2: self.piles} | {n: self.piles.replace(rival, f"{rival} {n - 1} x") for n in more}

    def has_preset(self, piles: str) -> bool:
        """Return whether this text is the game's own piles, under any of its choices."""
        others = (*self.by_players.values(), self.piles_hitting_soft_17 or self.piles)
        return piles == self.piles or piles in others

    def has_its_piles_in(self, names: Sequence[str]) -> bool:
        """Return whether these piles include its own, any of which may have become a group."""
        return self.roles.keys() <= {*names, *(re.sub("[0-9]+$", "", name) for name in names)}

    @property
    def first_question(self) -> str:
        return next(iter(self.questions.values()))


@cache
def games() -> dict[str, Game]:
    """Return every ready game, by its name."""
    found = {}
    for name, written in json.loads(resource("games.json").read_text(encoding="utf-8")).items():
        written["roles"] = {pile: Role(role) for pile, role in written["roles"].items()}
        written["later_deals"] = [LaterDeal(**each) for each in written.get("later_deals", ())]
        written["ranking"] = Ranking(written.get("ranking", Ranking.STANDARD))
        if "key_cards" in written:
            written["key_cards"] = KeyCards(**written["key_cards"])
        found[name] = Game(name=name, **written)
    return found


def find_game(name: str) -> Game:
    if (found := games().get(name.strip().lower())) is None:
        advice = suggestion(name, games()) or f" Choose from {', '.join(games())}."
        raise InputError(f"There is no game {quoted(name)}.{advice}", "game")
    return found

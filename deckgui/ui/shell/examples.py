"""The Examples menu. Each sets up a whole exercise as one undoable step."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

from deckgui.core.about import resource
from deckgui.core.jobs import Job, finish
from deckgui.core.table import Shuffle, Table
from deckgui.files.saved.document import Document, Settings, load, shuffle_settings
from deckgui.odds.language.text.parse_deal import read_deal
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.game import games
from deckgui.odds.pins.pin import Pin
from deckgui.shuffles.methods import CLASSROOM_METHOD, DEFAULT_METHOD
from deckgui.ui import late
from deckgui.ui.document.steps import Edit

_SEED = "2019"


def _changes(wanted: Settings, now: Settings) -> dict[str, Any]:
    """Return an example's settings. Its notation is only lent, and yields to the user's own."""
    if now.notation and not now.notation_lent:
        return asdict(replace(wanted, notation=now.notation))
    return asdict(replace(wanted, notation_lent=bool(wanted.notation)))


@dataclass(frozen=True, kw_only=True)
class Example:
    deck: str = "standard"
    hands: int = Settings.hands
    cards: int = Settings.cards
    game: str = ""
    # In place of the game's own.
    piles: str = ""
    question: str = "total"
    method: str = DEFAULT_METHOD
    dealt: bool = True
    notation: str = ""
    from_here: bool = False

    @property
    def _deal(self) -> Deal:
        game = games().get(self.game)
        return read_deal(self.piles or game.piles, game) if game else Deal()

    def edit(self, now: Settings) -> Edit:
        """Return the edit that sets it up, and resets every other setting but the odds' seed."""
        settings = Settings(
            **shuffle_settings(self.method, passes=1),
            seed=_SEED if self.method == CLASSROOM_METHOD else "",
            hands=self.hands,
            cards=self.cards,
            piles=self._deal.text,
            game=self.game,
            notation=self.notation,
            question=self.question,
            from_here=self.from_here,
            deck_face_down=bool(self.game),
        )
        changes = _changes(settings, now)
        del changes["odds_seed"], changes["drawn_odds_seed"]
        return Edit("Example", finish(self._table()), changes, {"pins": (), "deal_set": None})

    def _table(self) -> Job[Table]:
        plan = Shuffle(self.method, _SEED)
        table = yield from late.shuffled_table(Table.new(late.open_deck(self.deck)[0]), plan)
        if self.game:
            again = partial(late.shuffled_again, shuffle=plan, any_seed=True)
            table = yield from late.GameDeal(
                table, self._deal, blocks=False, reshuffle=again
            ).deal()
        elif self.dealt:
            table = table.dealt(self.hands, self.cards)
        return table.sorted() if self.dealt else table


@dataclass(frozen=True)
class Lesson:
    """A saved table that is shipped, with its first pin up and the answer hidden."""

    title: str

    @property
    def document(self) -> Document:
        return load(resource(f"lessons/{self.title}.deckgui"))

    def edit(self, now: Settings) -> Edit:
        saved = self.document
        return Edit(
            "Example",
            saved.table,
            _changes(saved.settings, now),
            {"pins": saved.pins, "deal_set": None},
        )


LESSONS = {
    "counting": Lesson("Counting hands"),
    "conditions": Lesson("Conditions and independence"),
    "replacement": Lesson("With and without replacement"),
}


def lesson_title(pins: Sequence[Pin]) -> str:
    """Return the title of the lesson that has just these pins, if one does."""
    return next((each.title for each in LESSONS.values() if each.document.pins == pins), "")


SEED = Example(method=CLASSROOM_METHOD, hands=4, cards=10, dealt=False, notation="code")
FOUR_HANDS = Example(method=CLASSROOM_METHOD, hands=4, cards=10, notation="letters")
TOTALS = Example(deck="2x3", hands=1, cards=3)
BRIDGE = Example(game="bridge", question="hcp(north)")
ACE_KING = Example(
    game="holdem",
    piles="me: 2 with AS KS; rival: 2 with QH QD; board: 5",
    question="showdown(me + board, rival + board)",
    from_here=True,
)
LANDS = Example(
    deck=str(resource("decks/Lantern duel.csv")),
    game="opening",
    question="count(land, hand)",
)

"""The Examples menu. Each sets up a whole exercise as one undoable step."""

from dataclasses import asdict, dataclass

from deckgui.core.about import resource
from deckgui.core.jobs import finish
from deckgui.core.table import Shuffle, Table
from deckgui.files.decks.opening import open_deck
from deckgui.files.saved.document import Settings
from deckgui.shuffles.seeded import shuffled_table
from deckgui.ui.state.document import Edit

_SEED = "2019"
_CLASSROOM = "c-glibc"


@dataclass(frozen=True, kw_only=True)
class Example:
    deck: str = "standard"
    hands: int
    cards: int
    question: str = "total"
    method: str = _CLASSROOM
    dealt: bool = True
    notation: str = ""

    def edit(self) -> Edit:
        """Each setting but the odds' seed goes back to its default, if it is not named here."""
        new = Table.new(open_deck(self.deck)[0])
        table = finish(shuffled_table(new, Shuffle(self.method, _SEED)))
        if self.dealt:
            table = table.dealt(self.hands, self.cards).sorted()
        settings = Settings(
            method=self.method,
            seed=_SEED if self.method == _CLASSROOM else "",
            hands=self.hands,
            cards=self.cards,
            notation=self.notation,
            question=self.question,
        )
        changes = asdict(settings)
        del changes["odds_seed"], changes["drawn_odds_seed"]
        return Edit(table, changes)


SEED = Example(hands=1, cards=5, dealt=False, notation="code")
FOUR_HANDS = Example(hands=4, cards=10, notation="letters")
TOTALS = Example(deck="2x3", hands=1, cards=3, method="fair")
BRIDGE = Example(hands=4, cards=13, question="hcp", method="fair")
LANDS = Example(
    deck=str(resource("decks/Lantern duel.csv")),
    hands=1,
    cards=7,
    question="count(land)",
    method="fair",
)

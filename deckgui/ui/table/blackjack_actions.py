"""Hit, Stand, Double and Split. `blackjack_bar` has their buttons."""

from functools import partial

from deckgui.core.errors import InputError
from deckgui.files.saved.document import Document
from deckgui.odds.blackjack.rounds import Round, is_played, played
from deckgui.odds.blackjack.rules import Choice
from deckgui.ui.action_names import Action
from deckgui.ui.command import NO_MENU, Command
from deckgui.ui.document.steps import Edit, Steps
from deckgui.ui.panels import PanelWindow
from deckgui.ui.table.shuffle_deal_sort import table_to_deal_from

_KEYS_AND_TIPS = {
    Choice.HIT: ("H", "Take a card"),
    Choice.STAND: ("S", "Take no more cards"),
    Choice.DOUBLE: ("D", "Double the bet, and take just one card"),
    Choice.SPLIT: ("P", "Play the pair as two hands, each with its own bet"),
}


def _choices(document: Document) -> tuple[Choice, ...] | None:
    """Return the round's choices: () once it is over, and None if there is no round."""
    deal = document.settings.deal
    try:
        return Round.on(document.table, deal).choices if is_played(deal) else None
    except InputError:
        return None


def _is_offered(choice: Choice, document: Document) -> bool:
    return choice in (_choices(document) or ())


def _play(choice: Choice, w: PanelWindow) -> None:
    def step(now: Document) -> Steps[None]:
        if not _is_offered(choice, now):  # A play that waited ahead of it has ended the hand.
            return
        table = table_to_deal_from(now)
        if table.is_unshuffled and table.rest:  # As Deal does.
            table = yield from w.dealer.reshuffled(table, now.settings)
        yield Edit(choice.capitalize(), played(table, now.settings.deal, choice))

    w.document.submit(step)


def _command(choice: Choice, key: str, tip: str) -> Command:
    return Command(
        Action[choice.name],
        NO_MENU,
        choice.capitalize(),
        partial(_play, choice),
        table_keys=(key,),
        tip=tip,
        enabled=lambda w: _is_offered(choice, w.document.value),
    )


COMMANDS = (
    *(_command(choice, *each) for choice, each in _KEYS_AND_TIPS.items()),
    Command(
        Action.NEXT_BLACKJACK_ROUND,
        NO_MENU,
        "Next round of blackjack",
        lambda w: w.dealer.next_round(),
        table_keys=("N",),
        tip="Deal on through the same shoe",
        enabled=lambda w: _choices(w.document.value) == (),
    ),
)

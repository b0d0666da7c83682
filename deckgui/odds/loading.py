"""Importing the engines ahead of their use, so that a worker can do it while the window paints."""

from deckgui.core.jobs import Job, Progress


def load_engines() -> Job[None]:
    yield Progress(0)
    import deckgui.odds.answers.by_hand
    import deckgui.odds.answers.deal_sets
    import deckgui.odds.answers.run
    import deckgui.odds.language.ready_questions
    import deckgui.odds.pins.board
    import deckgui.odds.pins.sweep_choices
    import deckgui.odds.report.headlines
    import deckgui.odds.report.two_way
    import deckgui.odds.report.working.formula
    import deckgui.odds.table.captions
    import deckgui.odds.table.dealing
    import deckgui.odds.table.equity
    import deckgui.odds.table.next_card_labels  # noqa: F401

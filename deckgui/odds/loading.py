"""Importing the engines ahead of their use, so that a worker can do it while the window paints."""

from deckgui.core.jobs import Job, Progress


def load_engines() -> Job[None]:
    yield Progress(0)
    import deckgui.odds.by_hand
    import deckgui.odds.comparing.board
    import deckgui.odds.comparing.choices
    import deckgui.odds.deal_sets
    import deckgui.odds.language.presets
    import deckgui.odds.on_table.captions
    import deckgui.odds.on_table.chips
    import deckgui.odds.on_table.dealing
    import deckgui.odds.on_table.equity
    import deckgui.odds.present.headlines
    import deckgui.odds.present.two_way
    import deckgui.odds.run
    import deckgui.odds.working.formula  # noqa: F401

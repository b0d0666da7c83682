"""Shuffle, Deal and Sort, and the other changes to the whole table."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from deckgui.core.cards import CustomCard
from deckgui.core.deck import Deck
from deckgui.core.deck_list import DeckList
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job, Progress, at_once, map_result
from deckgui.core.table import Pile, Shuffle, Table
from deckgui.core.words import counted
from deckgui.files.saved.document import Document, Settings, shuffle_settings
from deckgui.odds.blackjack import rounds as blackjack
from deckgui.odds.language.text.parse_deal import read_deal
from deckgui.odds.table.seats import (
    has_seats_for,
    is_owing,
    next_later_deal,
    seated_for,
    with_later_deal,
)
from deckgui.shuffles.methods import BY_HAND, METHODS
from deckgui.shuffles.seeded import draw_seed, plan_shuffle
from deckgui.ui import late
from deckgui.ui.document.open_document import OpenDocument
from deckgui.ui.document.steps import Changes, Edit, Steps, in_worker
from deckgui.ui.messages import Messages

# Work up to these sizes takes a few milliseconds, less than handing it to a worker would.
_QUICK_CARD_PASSES = 12_000
# Each pass of a shuffle costs about this many cards more than it moves.
_PASS_OVERHEAD = 30
_EDITED = " (edited)"
# A new round draws its own seed, so the Seed field must not go on showing the last one.
_NEW_SEED = {"seed": ""}
_NOT_SHUFFLED = "These came off the top of the list. For a random hand, Shuffle and then Deal."


class Dealer:
    """Submits each change as one undoable step. `core` and `shuffles` make the new table."""

    def __init__(self, document: OpenDocument, messages: Messages) -> None:
        self._messages = messages
        self._document = document
        # Why Shuffle was refused, and the document that it was refused for.
        self._unshuffled: tuple[InputError, Document] | None = None

    def use_shuffle(self, method: str = "", passes: int = 0) -> None:
        """Choose how the table and the odds' deals are shuffled. What is not given stays."""
        now = self._document.settings
        self._document.change(**shuffle_settings(method or now.method, passes or now.passes))

    def shuffle(self) -> None:
        """Shuffle a new deck with the chosen method and seed."""

        def step(now: Document) -> Steps[None]:
            try:
                plan = self.plan(now.settings, now.settings.seed)
                table = yield from in_worker(shuffled(now, plan), quick=_is_quick(now.table, plan))
            except InputError as error:
                self._unshuffled = (error, now)
                raise
            yield from self._make(Edit("Shuffle", table), _shuffle_words(table))
            was_the_same = [each.method for each in now.table.shuffles[-1:]] == [plan.method]
            is_repeat = now.table.shuffle == plan and not (now.table.later or now.table.stacked)
            if is_repeat and not now.table.is_dealt:
                self._messages.tell(
                    "The same seed gives the same order. "
                    "For another, change or clear the seed, or press Shuffle again."
                )
            elif was_the_same and METHODS[plan.method].group == BY_HAND and not now.table.is_dealt:
                self._messages.tell("Shuffle starts from a new deck. Shuffle again adds a pass.")

        self._document.submit(step)

    def shuffle_at_full_strength(self) -> None:
        """Shuffle a new deck from a drawn seed that is long enough to reach every order of 52."""

        def step(now: Document) -> Steps[None]:
            plan = self.plan(now.settings, draw_seed(full_strength=True))
            table = yield from in_worker(shuffled(now, plan), quick=_is_quick(now.table, plan))
            yield from self._make(Edit("Shuffle", table, _NEW_SEED), _shuffle_words(table))

        self._document.submit(step)

    def deal(self) -> None:
        """Deal the game from the top of the deck."""

        def step(now: Document) -> Steps[None]:
            if now.settings.piles.strip():
                self._warn_if_unshuffled(now)
                yield from self._deal_game("Deal", now, afresh=False)
                return
            table = _dealt(now.table, now.settings)
            yield from self._make(Edit("Deal", table), _deal_words(now.table, table))
            # A list's own order is not as plain to see as 2♣ 3♣ 4♣.
            if now.table.is_unshuffled and CustomCard in now.table.deck.families:
                self._messages.tell(_NOT_SHUFFLED)
            self._warn_if_unshuffled(now)

        self._document.submit(step)

    def sort(self) -> None:
        """Sort each hand or, with none dealt, the deck."""

        def step(now: Document) -> Steps[None]:
            what = "each hand" if now.table.is_dealt else "the deck"
            return self._make(Edit("Sort", now.table.sorted()), f"Sorted {what}")

        self._document.submit(step)

    def shuffle_again(self) -> None:
        """Shuffle the undealt cards as they lie."""

        def step(now: Document) -> Steps[None]:
            table = yield from self.reshuffled(now.table, now.settings)
            yield from self._make(Edit("Shuffle again", table), _shuffle_words(table))

        self._document.submit(step)

    def reshuffled(self, table: Table, settings: Settings) -> Steps[Table]:
        """Return the table with its undealt cards shuffled."""
        plan = self.plan(settings, settings.seed)
        # Going on with a seed means drawing the numbers of its earlier passes again.
        made = sum(each.passes for each in table.shuffles)
        quick = _is_quick(table, replace(plan, passes=plan.passes + made))
        job = late.shuffled_again(table, plan, any_seed=not settings.seed.strip())
        return in_worker(job, quick=quick)

    def next_round(self) -> None:
        """Shuffle from a new seed, deal and sort."""

        def step(now: Document) -> Steps[None]:
            if now.settings.piles.strip():
                yield from self._deal_game("Next round", now, afresh=True)
                return
            _dealt(now.table.gathered(), now.settings)  # Refused now, if the deck is too small.
            plan = self.plan(now.settings, "")
            job = map_result(shuffled(now, plan), lambda new: _dealt(new, now.settings).sorted())
            table = yield from in_worker(job, quick=_is_quick(now.table, plan))
            edit = Edit("Next round", table, _NEW_SEED)
            yield from self._make(edit, _deal_words(now.table.gathered(), table))

        self._document.submit(step)

    def take_step(self) -> None:
        """Deal the game's next stage, such as the flop."""

        def step(now: Document) -> Steps[None]:
            table = table_to_deal_from(now)
            if is_owing(table, now.settings.deal):
                keep = partial(late.with_hand_kept, table, now.settings.deal)
                table, news = yield from in_worker(at_once(keep))
                yield Edit("Keep", table)
                self._messages.tell(news)
            elif following := next_later_deal(table, now.settings.deal):
                if table.is_unshuffled and table.rest:  # As Deal does.
                    table = yield from self.reshuffled(table, now.settings)
                table = with_later_deal(table, following)
                yield from self._make(Edit(following.title, table), _deal_words(now.table, table))

        self._document.submit(step)

    def gather(self) -> None:
        self._clear_away("Gather", _gathered)

    def restore_order(self) -> None:
        self._clear_away("New deck order", lambda now: now.table.in_new_order())

    def keep_seed(self) -> None:
        def step(now: Document) -> None:
            if plan := now.table.shuffle:
                self._document.change(seed=plan.seed, **shuffle_settings(plan.method, plan.passes))

        self._document.submit(step)

    def hold(self, cards: Pile) -> None:
        self._mark("Hold", cards, lambda table, found: table.marked(held=found))

    def take_out(self, cards: Pile) -> None:
        self._mark("Take out", cards, lambda table, found: table.marked(out=found))

    def unmark(self, cards: Pile) -> None:
        """Unmark these cards if any of them is marked, and else all."""

        def change(table: Table, found: Pile) -> Table:
            marked = {*table.held, *table.out}
            return table.unmarked(marked.intersection(found) or marked)

        self._mark("Unmark", cards, change)

    def use_deck(self, make: Callable[[], Deck], hand_size: int = 0) -> None:
        """Switch to the deck that `make` returns in a worker, and to one hand of any size given."""
        hand = {"hands": 1, "cards": hand_size} if hand_size else {}
        self._document.submit(
            lambda now: _change_deck(now, lambda: Table.new(make()), hand, is_edit=False)
        )

    def edit_deck(self, change: Callable[[DeckList], DeckList]) -> None:
        """Edit the deck's list as it is in this step's turn. `change` runs in a worker."""

        def step(now: Document) -> Steps[None]:
            old = now.table.deck
            name = old.name.removesuffix(_EDITED) + _EDITED

            def make() -> Table:
                deck = change(old.cached(DeckList.of)).deck(name, edited_from=old)
                deck.cached(DeckList.of)  # For the editor to show, with no wait on the GUI thread.
                return now.table.with_deck(deck)

            return _change_deck(now, make, {}, is_edit=True)

        self._document.submit(step)

    def plan(self, settings: Settings, seed: str) -> Shuffle:
        """Return the shuffle that the settings name. An empty seed is drawn."""
        return plan_shuffle(settings.method, seed.strip() or None, settings.passes)

    def _make(self, edit: Edit, words: str) -> Steps[None]:
        """Make an edit, and say what it did."""
        yield edit
        self._messages.moved.emit(words)

    def _clear_away(self, text: str, change: Callable[[Document], Table]) -> None:
        def step(now: Document) -> Steps[None]:
            table = seated_for(change(now), now.settings.deal)
            returned = len(table.rest) - len(now.table.rest)
            words = f"Gathered {counted(returned, 'card')}" if returned else ""
            return self._make(Edit(text, table), words)

        self._document.submit(step)

    def _deal_game(self, text: str, now: Document, *, afresh: bool) -> Steps[None]:
        """Deal the game's piles or, if all are complete already, the next round."""
        settings = now.settings
        if blackjack.is_played(settings.deal):
            yield from self._deal_blackjack(text, now, afresh=afresh)
            return
        new_plan = self.plan(settings, "")
        plan = self.plan(settings, settings.seed)

        def begin(table: Table, any_seed: bool) -> "late.GameDeal":
            return late.GameDeal(
                table,
                settings.deal,
                blocks=settings.blocks,
                reshuffle=lambda table: late.shuffled_again(table, plan, any_seed=any_seed),
            )

        def job() -> Job[tuple[Edit, list[str]]]:
            yield Progress(0)
            deal = begin(table_to_deal_from(now), any_seed=not settings.seed.strip())
            is_new_round = afresh or deal.is_complete
            if is_new_round:
                deal = begin((yield from shuffled(now, new_plan)), any_seed=True)
            table = yield from deal.deal()
            game = settings.deal.game
            sorts = game.is_dealt_sorted if game else afresh
            changes = _NEW_SEED if is_new_round else {}
            return Edit(text, table.sorted() if sorts else table, changes), deal.news

        edit, news = yield from in_worker(job())
        before = now.table.gathered() if edit.settings else now.table
        yield from self._make(edit, _deal_words(before, edit.table))
        if news:
            self._messages.tell(" ".join(news))

    def _deal_blackjack(self, text: str, now: Document, *, afresh: bool) -> Steps[None]:
        """Deal a round from the shoe as it lies, unless that is new or nearly used up."""
        settings = now.settings
        table = table_to_deal_from(now)
        table = table if has_seats_for(table, settings.deal) else seated_for(table, settings.deal)
        is_next = afresh or blackjack.is_dealt(table)
        is_new_shoe = is_next and blackjack.needs_shuffling(table)
        if is_new_shoe:
            plan = self.plan(settings, "")
            table = yield from in_worker(shuffled(now, plan), quick=_is_quick(table, plan))
        elif is_next:
            table = blackjack.cleared(table)
        if table.is_unshuffled and table.rest:
            table = yield from self.reshuffled(table, settings)
        edit = Edit(text, blackjack.dealt(table, settings.deal), _NEW_SEED if is_new_shoe else {})
        before = now.table.gathered() if is_new_shoe else now.table
        yield from self._make(edit, _deal_words(before, edit.table))
        if is_new_shoe:
            self._messages.tell("The shoe ran low, so every card is shuffled back.")

    def _warn_if_unshuffled(self, dealt_from: Document) -> None:
        """Repeat a Shuffle's refusal, which the Deal after it has cleared, perhaps unread."""
        if self._unshuffled is None:
            return
        error, refused_for = self._unshuffled
        self._unshuffled = None
        if refused_for == dealt_from:
            self._messages.refuse(InputError(f"The cards were dealt without a shuffle. {error}"))

    def _mark(self, text: str, cards: Pile, change: Callable[[Table, Pile], Table]) -> None:
        """Change the marks of cards of the deck in view, which a waiting step may replace."""
        seen = self._document.table

        def step(now: Document) -> Edit:
            found = seen.places_in(now.table.deck, cards)
            if cards and not found:
                raise InputError("The selected cards are no longer in the deck.")
            return Edit(text, change(now.table, found))

        self._document.submit(step)


def _change_deck(
    now: Document, make: Callable[[], Table], hand: Changes, *, is_edit: bool
) -> Steps[None]:
    """Switch to the table that `make` returns, with a game and a question that suit its deck."""

    def prepare() -> Edit:
        table = make()
        settings = replace(now.settings, **hand)
        fitted = late.fitted_to_deck(settings, now.table.deck, table.deck, is_edit=is_edit)
        changes = {**hand, **fitted}
        piles = changes["piles"]
        is_same_game = piles == now.settings.piles or has_seats_for(table, read_deal(piles))
        seated = table if table.hands and is_same_game else seated_for(table, read_deal(piles))
        return Edit("Edit deck" if is_edit else "Change deck", seated, changes, edits_deck=is_edit)

    yield (yield from in_worker(at_once(prepare)))


def hides_unshuffled_deck(now: Document) -> bool:
    """Whether a game's face-down deck would pass for random, and was never shuffled or stacked."""
    table = now.table
    is_hidden = bool(now.settings.piles.strip()) and now.settings.deck_face_down
    return is_hidden and not (table.shuffles or table.stacked or table.placed)


def table_to_deal_from(now: Document) -> Table:
    """Return the table with any such deck back in new order, from which a game's deal shuffles.

    The seed alone then names the deal, however the deck had been sorted or picked through.
    """
    if not hides_unshuffled_deck(now):
        return now.table
    return replace(now.table, order=Table.new(now.table.deck).order, later=())


def _gathered(now: Document) -> Table:
    """Return the table gathered. A game's face-down deck is left for the next deal to shuffle.

    In its old order it would pass for random, and bring the same cards again.
    """
    is_hidden = now.settings.deal.game is not None and now.settings.deck_face_down
    return now.table.in_new_order() if is_hidden else now.table.gathered()


def _shuffle_words(table: Table) -> str:
    cards = counted(len(table.rest), "card")
    if table.is_unshuffled:
        return f"Left {cards} unshuffled"
    return f"Shuffled the {cards} left" if table.is_dealt else f"Shuffled {cards}"


def _deal_words(before: Table, after: Table) -> str:
    cards = counted(len(before.rest) - len(after.rest), "card")
    if after.shuffles and after.shuffles != before.shuffles:
        return f"Shuffled, and dealt {cards}"
    return f"Dealt {cards} from the top"


def _dealt(table: Table, settings: Settings) -> Table:
    return table.dealt(settings.hands, settings.cards, settings.blocks)


def shuffled(now: Document, plan: Shuffle) -> Job[Table]:
    """Return a newly shuffled table, with the game's empty seats."""
    return seated_for((yield from late.shuffled_table(now.table, plan)), now.settings.deal)


def _is_quick(table: Table, plan: Shuffle) -> bool:
    cost = (len(table.deck) + _PASS_OVERHEAD) * plan.passes
    return cost <= _QUICK_CARD_PASSES and plan.method != "random-sort"

"""The changes that a user can make to the table, each queued on the document."""

from collections.abc import Callable
from dataclasses import replace

from deckgui.core.cards import CustomCard
from deckgui.core.deck import Deck
from deckgui.core.deck_list import DeckList
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job, Progress, at_once
from deckgui.core.table import Pile, Shuffle, Table
from deckgui.files.saved.document import Document, Settings, shuffle_settings
from deckgui.odds.on_table.seats import has_seats_for, next_step, seated_for, stepped
from deckgui.shuffles.methods import BY_HAND, METHODS
from deckgui.shuffles.reshuffling import shuffled_again
from deckgui.shuffles.seeded import plan_shuffle, shuffled_table
from deckgui.ui.document.open_document import Edit, OpenDocument
from deckgui.ui.messages import Messages
from deckgui.ui.preferences import PreferenceStore

# Work up to these sizes takes a few milliseconds, less than handing it to a worker would.
_QUICK_CARDS = 1000
_QUICK_CARD_PASSES = 12_000
# Each pass of a shuffle costs about this many cards more than it moves.
_PASS_OVERHEAD = 30
_EDITED = " (edited)"
# A new round draws its own seed, so the Seed field must not go on showing the last one.
_NEW_SEED = {"seed": ""}
_NOT_SHUFFLED = "These came off the top of the list. For a random hand, Shuffle and then Deal."


class Dealer:
    def __init__(
        self, document: OpenDocument, preferences: PreferenceStore, messages: Messages
    ) -> None:
        self._messages = messages
        self._document = document
        self._preferences = preferences
        # Why Shuffle was refused, and the document that it was refused for.
        self._unshuffled: tuple[InputError, Document] | None = None

    def use_shuffle(self, method: str = "", passes: int = 0) -> None:
        """Choose how the table and the odds' deals are shuffled. What is not given stays."""
        now = self._document.settings
        self._document.change(**shuffle_settings(method or now.method, passes or now.passes))

    def shuffle(self) -> None:
        def step(now: Document) -> None:
            plan = self._plan(now.settings, now.settings.seed)
            self._hold("Shuffle", _shuffled(now, plan), quick=_is_quick(now.table, plan))
            was_the_same = [each.method for each in now.table.shuffles[-1:]] == [plan.method]
            is_repeat = now.table.shuffle == plan and not (now.table.later or now.table.stacked)
            if is_repeat and not now.table.is_dealt:
                self._messages.tell(
                    "The same seed gives the same order. "
                    "For another, change or clear the seed, or press Shuffle again."
                )
            elif was_the_same and METHODS[plan.method].group == BY_HAND and not now.table.is_dealt:
                self._messages.tell("Shuffle starts from a new deck. Shuffle again adds a pass.")

        def refused(error: InputError) -> None:
            self._unshuffled = (error, self._document.in_turn)
            self._messages.refuse(error)

        self._document.ask(step, refused=refused)

    def shuffle_again(self) -> None:
        self._document.ask(lambda now: self.reshuffle("Shuffle again", now.table))

    def reshuffle(
        self, text: str, table: Table, then: Callable[[Table], Table] = lambda table: table
    ) -> None:
        """Shuffle this table's undealt cards and go on `then`. For the step whose turn it is."""
        settings = self._document.in_turn.settings
        plan = self._plan(settings, settings.seed)

        def job() -> Job[Table]:
            any_seed = not settings.seed.strip()
            return then((yield from shuffled_again(table, plan, any_seed=any_seed)))

        # Going on with a seed means drawing the numbers of its earlier passes again.
        made = sum(each.passes for each in table.shuffles)
        quick = _is_quick(table, replace(plan, passes=plan.passes + made))
        self._hold(text, job(), quick=quick)

    def deal(self) -> None:
        def step(now: Document) -> None:
            if now.settings.piles.strip():
                self._deal_game("Deal", now, afresh=False)
            else:
                self._document.push("Deal", Edit(_dealt(now.table, now.settings)))
                # A list's own order is not as plain to see as 2♣ 3♣ 4♣.
                if now.table.is_unshuffled and CustomCard in now.table.deck.families:
                    self._messages.tell(_NOT_SHUFFLED)
            self._warn_if_unshuffled(now)

        self._document.ask(step)

    def next_round(self) -> None:
        def step(now: Document) -> None:
            if now.settings.piles.strip():
                self._deal_game("Next round", now, afresh=True)
                return
            _dealt(now.table.gathered(), now.settings)  # Refused now, if the deck is too small.
            plan = self._plan(now.settings, "")

            def job() -> Job[Table]:
                return _dealt((yield from _shuffled(now, plan)), now.settings).sorted()

            def show(table: Table) -> None:
                self._document.push("Next round", Edit(table, _NEW_SEED))

            self._document.queue.hold(job(), show, quick=_is_quick(now.table, plan))

        self._document.ask(step)

    def take_step(self) -> None:
        """The game's next one, such as the flop."""

        def step(now: Document) -> None:
            following = next_step(now.table, now.settings.seating)
            if following is None:
                return
            if now.table.is_unshuffled and now.table.rest:  # As Deal does.
                self.reshuffle(following.title, now.table, lambda table: stepped(table, following))
            else:
                self._document.push(following.title, Edit(stepped(now.table, following)))

        self._document.ask(step)

    def sort(self) -> None:
        self._document.edit("Sort", Table.sorted)

    def gather(self) -> None:
        self._clear_away("Gather", Table.gathered)

    def restore_order(self) -> None:
        self._clear_away("New deck order", Table.in_new_order)

    def keep_seed(self) -> None:
        def step(now: Document) -> None:
            if plan := now.table.shuffle:
                self._document.change(seed=plan.seed, **shuffle_settings(plan.method, plan.passes))

        self._document.ask(step)

    def hold(self, cards: Pile) -> None:
        self._mark("Hold", cards, lambda table, found: table.marked(held=found))

    def take_out(self, cards: Pile) -> None:
        self._mark("Take out", cards, lambda table, found: table.marked(out=found))

    def unmark(self, cards: Pile) -> None:
        """These cards if any of them is marked, else all."""

        def change(table: Table, found: Pile) -> Table:
            marked = {*table.held, *table.out}
            return table.unmarked(marked.intersection(found) or marked)

        self._mark("Unmark", cards, change)

    def use_deck(self, make: Callable[[], Deck], size: int) -> None:
        """Switch to another deck of about `size` cards. `make` may be called in a worker."""

        def step(now: Document) -> None:
            self._push_deck(now, lambda: Table.new(make()), size, is_edit=False)

        self._document.ask(step)

    def edit_deck(self, change: Callable[[DeckList], DeckList]) -> None:
        """`change` gets the list as it is in its turn, and may be called in a worker."""

        def step(now: Document) -> None:
            old = now.table.deck
            name = old.name.removesuffix(_EDITED) + _EDITED
            listed = None
            size = len(old)
            if size <= _QUICK_CARDS:  # One new count can still make it large.
                listed = change(old.cached(DeckList.of))
                size = sum(entry.count for entry in listed.entries)

            def make() -> Table:
                deck = (listed or change(old.cached(DeckList.of))).deck(name, edited_from=old)
                deck.cached(DeckList.of)  # For the editor to show, with no wait on the GUI thread.
                return now.table.with_deck(deck)

            self._push_deck(now, make, size, is_edit=True)

        self._document.ask(step)

    def name_deck(self, named: Deck) -> None:
        """Give the deck the source of an equal one. For the step whose turn it is."""
        table = self._document.in_turn.table
        self._document.push("Export deck", Edit(replace(table, deck=named)))

    def _plan(self, settings: Settings, seed: str) -> Shuffle:
        strong = self._preferences.values.full_strength_seeds
        return plan_shuffle(settings.method, seed.strip() or None, settings.passes, strong)

    def _hold(self, text: str, job: Job[Table], *, quick: bool) -> None:
        document = self._document
        document.queue.hold(job, lambda table: document.push(text, Edit(table)), quick=quick)

    def _clear_away(self, text: str, change: Callable[[Table], Table]) -> None:
        def step(now: Document) -> None:
            self._document.push(text, Edit(seated_for(change(now.table), now.settings.piles)))

        self._document.ask(step)

    def _deal_game(self, text: str, now: Document, *, afresh: bool) -> None:
        """With every pile complete already, it is the next deal that is wanted."""
        from deckgui.odds.on_table.dealing import GameDeal  # It loads the question language.

        settings = now.settings
        new_plan = self._plan(settings, "")
        plan = self._plan(settings, settings.seed)

        def begin(table: Table, any_seed: bool) -> GameDeal:
            return GameDeal(
                table,
                settings.seating,
                blocks=settings.blocks,
                reshuffle=lambda table: shuffled_again(table, plan, any_seed=any_seed),
            )

        def job() -> Job[tuple[Edit, list[str]]]:
            yield Progress(0)
            deal = begin(now.table, any_seed=not settings.seed.strip())
            is_new_round = afresh or deal.is_complete
            if is_new_round:
                deal = begin((yield from _shuffled(now, new_plan)), any_seed=True)
            table = yield from deal.deal()
            game = settings.seating.game
            sorts = game.is_dealt_sorted if game else afresh
            changes = _NEW_SEED if is_new_round else {}
            return Edit(table.sorted() if sorts else table, changes), deal.news

        def show(dealt: tuple[Edit, list[str]]) -> None:
            self._document.push(text, dealt[0])
            if dealt[1]:
                self._messages.tell(" ".join(dealt[1]))

        self._document.queue.hold(job(), show)

    def _warn_if_unshuffled(self, dealt_from: Document) -> None:
        """A quick Deal withdraws the refusal of the Shuffle before it, perhaps still unread."""
        if self._unshuffled is None:
            return
        error, refused_for = self._unshuffled
        self._unshuffled = None
        if refused_for == dealt_from:
            self._messages.refuse(InputError(f"The cards were dealt without a shuffle. {error}"))

    def _mark(self, text: str, cards: Pile, change: Callable[[Table, Pile], Table]) -> None:
        """`cards` are of the deck in view, which a waiting change may replace."""
        seen = self._document.table

        def change_found(table: Table) -> Table:
            found = seen.places_in(table.deck, cards)
            if cards and not found:
                raise InputError("The selected cards are no longer in the deck.")
            return change(table, found)

        self._document.edit(text, change_found)

    def _push_deck(
        self, now: Document, make: Callable[[], Table], size: int, *, is_edit: bool
    ) -> None:
        def prepare() -> Edit:
            from deckgui.ui.odds.games import fitted_to_deck  # It tries questions.

            table = make()
            changes = fitted_to_deck(now.settings, now.table.deck, table.deck, is_edit=is_edit)
            piles = changes["piles"]
            is_same_game = piles == now.settings.piles or has_seats_for(table, piles)
            seated = table if table.hands and is_same_game else seated_for(table, piles)
            return Edit(seated, changes, edits_deck=is_edit)

        self._document.queue.hold(
            at_once(prepare),
            lambda edit: self._document.push("Edit deck" if is_edit else "Change deck", edit),
            quick=max(size, len(now.table.deck)) <= _QUICK_CARDS,
        )


def _dealt(table: Table, settings: Settings) -> Table:
    return table.dealt(settings.hands, settings.cards, settings.blocks)


def _shuffled(now: Document, plan: Shuffle) -> Job[Table]:
    return seated_for((yield from shuffled_table(now.table, plan)), now.settings.piles)


def _is_quick(table: Table, plan: Shuffle) -> bool:
    cost = (len(table.deck) + _PASS_OVERHEAD) * plan.passes
    return cost <= _QUICK_CARD_PASSES and plan.method != "random-sort"

"""The unseen cards as small labels, each with its chance of coming next."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from deckgui.core.cards import DIAMONDS, HEARTS, SUIT_NAMES, SUIT_SYMBOLS, Card, PlayingCard
from deckgui.core.deck import Deck
from deckgui.core.notation import FRENCH_FACES, write_card
from deckgui.core.words import brief_percent, superscript
from deckgui.odds.table.outs import Effect, NextCardOdds

# Any more would push the cards out of sight, so they follow them.
_LEADING_TAGS = 4
_EFFECT_WORDS = {Effect.OUT: ", an out", Effect.TIE: ", would tie", Effect.THREAT: ", a threat"}


@dataclass(frozen=True, kw_only=True)
class CardLabel:
    """One label: its `name`, the first of its `figures` that fits, and `words` that say it all."""

    name: str
    figures: Sequence[str]
    words: str
    effect: Effect | None = None
    is_red: bool = False
    is_gone: bool = False
    # It stands for a suit, a rank or a tag.
    is_sum: bool = False


@dataclass(frozen=True)
class LabelGrid:
    """The labels of the next-card panel, in reading order. With no `columns`, they may wrap."""

    labels: Sequence[CardLabel | None] = ()
    columns: int = 0


def labels_for(deck: Deck, odds: NextCardOdds, notation: str) -> LabelGrid:
    if not odds.unseen:
        return LabelGrid()
    labeller = _Labeller(odds)
    suited = {
        (card.suit, card.rank): card
        for card in deck.counts
        if isinstance(card, PlayingCard) and card.suited
    }
    are_playing_cards = len(deck.families) == 1 and isinstance(deck.top, PlayingCard)
    has_one_of_each_face = len({card.name for card in deck.counts}) == len(deck.counts)
    if suited and are_playing_cards and has_one_of_each_face:
        return labeller.grid(deck, suited, is_french=notation == "french")
    return labeller.listing()


class _Labeller:
    def __init__(self, odds: NextCardOdds) -> None:
        self._odds = odds
        self._total = sum(odds.unseen.values())

    def _words(self, name: str, copies: int) -> str:
        if not copies:
            return f"{name}: none unseen"
        chance = brief_percent(Fraction(copies, self._total))
        return f"{name}: {copies:,} of {self._total:,} unseen, {chance}"

    def _card(self, card: Card, name: str, *, is_small: bool) -> CardLabel:
        copies = self._odds.unseen.get(card, 0)
        effect = self._odds.effects.get(card)
        times = f"×{copies:,}" * (copies > 1)
        figures = [
            f"{times} {brief_percent(Fraction(copies, self._total))}".strip() if copies else ""
        ]
        return CardLabel(
            name=name,
            figures=[times, superscript(copies) * (copies > 1), ""] if is_small else figures,
            words=self._words(card.name, copies) + (_EFFECT_WORDS[effect] if effect else ""),
            effect=effect,
            is_red=isinstance(card, PlayingCard) and card.suit in (DIAMONDS, HEARTS),
            is_gone=not copies,
        )

    def _sum(self, name: str, spoken: str, copies: int) -> CardLabel:
        figures = [brief_percent(Fraction(copies, self._total))]
        if 1 <= 100 * copies / self._total <= 99:
            figures.append(f"{copies / self._total:.0%}")
        return CardLabel(name=name, figures=figures, words=self._words(spoken, copies), is_sum=True)

    def listing(self) -> LabelGrid:
        """Return the commonest tags, then the cards with outs first, then the other tags."""
        unseen = self._odds.unseen
        effects = self._odds.effects
        cards = sorted(unseen, key=lambda card: (card not in effects, -unseen[card]))
        counts = sorted(self._odds.tags.items(), key=lambda tag: -tag[1])
        tags = [self._sum(tag, f"Tagged {tag}", copies) for tag, copies in counts if copies]
        named = [self._card(card, write_card(card).strip(), is_small=False) for card in cards]
        return LabelGrid([*tags[:_LEADING_TAGS], *named, *tags[_LEADING_TAGS:]])

    def grid(
        self, deck: Deck, suited: dict[tuple[int, int], PlayingCard], *, is_french: bool
    ) -> LabelGrid:
        """Return a row for each suit and a column for each rank, with sums, then other cards."""
        unseen = self._odds.unseen
        corners = {rank: card.corner for (_, rank), card in sorted(suited.items(), reverse=True)}
        ranks = sorted(corners, reverse=True)
        copies = {key: unseen.get(card, 0) for key, card in suited.items()}
        labels: list[CardLabel | None] = []
        for suit in sorted({suit for suit, _ in suited}, reverse=True):
            for rank in ranks:
                corner = corners[rank]
                corner = FRENCH_FACES[corner][0] if is_french and corner in FRENCH_FACES else corner
                name = corner + SUIT_SYMBOLS[suit]
                card = suited.get((suit, rank))
                labels.append(self._card(card, name, is_small=True) if card else None)
            of_suit = sum(copies.get((suit, rank), 0) for rank in ranks)
            labels.append(self._sum("", f"Any of the {SUIT_NAMES[suit]}", of_suit))
        for rank in ranks:
            of_rank = sum(copies.get((suit, rank), 0) for suit in SUIT_NAMES)
            labels.append(self._sum("", f"Any {corners[rank]}", of_rank))
        others = [card for card in deck.counts if card.suit not in SUIT_NAMES]
        for at, other in enumerate(others):
            labels += [None] * (at % len(ranks) == 0)  # Under the sums of the suits.
            labels.append(self._card(other, write_card(other).strip(), is_small=True))
        return LabelGrid(labels, len(ranks) + 1)

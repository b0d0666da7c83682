"""Poker hands whose cards are in doubt: a pile that may be a board, a pocket pair, and Omaha."""

from collections.abc import Sequence
from dataclasses import replace

from deckgui.core.errors import InputError, Reading
from deckgui.core.words import listed, quoted
from deckgui.odds.expressions.piles import Pile
from deckgui.odds.expressions.selection import Selection
from deckgui.odds.language.binding.asking_back import Ambiguous, Choice
from deckgui.odds.language.binding.context import Context
from deckgui.odds.language.binding.unnamed_piles import with_pile
from deckgui.odds.language.text.printing import write_deal
from deckgui.odds.model.piles import PILES_FIELD, PileSpec, Role, Using
from deckgui.odds.model.request import Request
from deckgui.odds.model.rules import Once
from deckgui.odds.model.term import Call, Name, Term, text_of, walk
from deckgui.odds.words.poker import HAND, cards_needed, poker_hand_named

_OMAHA_HOLE_CARDS = 4
_FLOP = 3
_POCKET_PAIR = "A pocket pair"
_PAIR_WITH_THE_BOARD = "A pair with the shared cards"
_OF_FEWER_CARDS = {"flush": "distinct(suit{}) == 1", "straight": "run(rank{}) == {}"}


def check_poker_word(binder: Context, term: Name | Call, pile: Selection) -> None:
    """Check a word such as `flush` or `pair(me)`, which reads this pile and any shared ones."""
    names = binder.names
    hand = names.with_shared(pile)
    needed = cards_needed(term.word) or HAND
    is_pair = poker_hand_named(term.word) == "pair"
    if is_pair and term.children and hand != pile and pile.most == needed:
        own = term.children[0].written
        span = term.children[0].span
        choices = [
            Choice.of(_POCKET_PAIR, span, f"alone({own})"),
            Choice.of(_PAIR_WITH_THE_BOARD, span, names.written(hand) or own),
        ]
        raise Ambiguous("Is the pair in the pile's own cards?", choices)
    if is_pair and hand != pile and pile.most == needed and not names.written(pile):
        choices = [
            Choice.of(_POCKET_PAIR, term.span, "alike(rank) == 2"),
            Choice.of(_PAIR_WITH_THE_BOARD, term.span, "poker == pair"),
        ]
        raise Ambiguous("Is the pair in each pile's own cards?", choices)
    boards = _possible_boards(binder, [hand]) if hand.most < needed else []
    if boards and not term.children and not names.written(pile):
        raise InputError(_advice(boards))
    if boards:

        def choice(meaning: str, form: str) -> Choice:
            if not term.children:
                return with_pile(term, form.format(names.written(pile)), meaning)
            return _rewritten(term.children, meaning, form)

        raise Ambiguous(_advice(boards), [choice(*each) for each in _forms(boards)])
    if hand.most < cards_needed(term.word):
        raise _too_few_cards(binder, term, hand)


def _too_few_cards(binder: Context, term: Name | Call, hand: Selection) -> Ambiguous:
    """Return the question to ask about a flush among three cards, and the like."""
    needed = cards_needed(term.word)
    choices = []
    if form := _OF_FEWER_CARDS.get(term.word):
        pile = binder.names.written(hand) if len(binder.names.piles) > 1 else ""
        text = form.format(pile and f", {pile}", hand.most)
        choices.append(Choice.of(f"A {term.word} of all {hand.most} cards", term.span, text))
    message = f"{quoted(term.word)} takes {needed} cards, and {hand.subject.name} has {hand.most}."
    return Ambiguous(message, choices, term.span)


def check_showdown(binder: Context, call: Term, hands: Sequence[Selection]) -> None:
    """Check a showdown between hands of fewer than five cards, while other piles are dealt."""
    short = [hand for hand in hands if hand.most < HAND]
    if short and (boards := _possible_boards(binder, short, rivals=hands)):
        named = [
            term for term in call.children if not set(boards) & {text_of(n) for n in walk(term)}
        ]
        choices = [_rewritten(named, *each) for each in _forms(boards)]
        raise Ambiguous(_advice(boards), choices)


def _possible_boards(
    binder: Context, hands: Sequence[Selection], rivals: Sequence[Selection] = ()
) -> list[str]:
    """Return the piles that may be a board: no hand like these, and enough to make five cards."""
    if any(hand.is_alone or hand.parts[0].place is not None for hand in hands):
        return []
    piles = binder.names.piles
    owners = {hand.parts[0].pile for hand in (*hands, *rivals)}
    used = owners | {part.pile for hand in hands for part in hand.parts}
    sizes = {piles[at].most for at in owners}
    unused = (pile for at, pile in enumerate(piles) if at not in used)
    spare = [pile for pile in unused if pile.most not in sizes and pile.role is not Role.OTHER]
    is_enough = min(hand.most for hand in hands) + sum(pile.most for pile in spare) >= HAND
    return [pile.name for pile in spare] if is_enough else []


def _advice(boards: Sequence[str]) -> str:
    piles = listed([quoted(board) for board in boards])
    return (
        f"This hand has fewer than five cards. Does it include {piles}? "
        'A pile that all players use can be marked "shared".'
    )


def _forms(boards: Sequence[str]) -> list[tuple[str, str]]:
    """Return the meaning, and the form of a pile's name, with these boards and without them."""
    added = " + ".join(boards)
    return [
        (f"With {listed(boards)}", f"{{}} + {added}"),
        (f"Without {listed(boards)}", "alone({})"),
    ]


def _rewritten(piles: Sequence[Term], meaning: str, form: str) -> Choice:
    return Choice(meaning, [(pile.span, form.format(pile.written)) for pile in piles])


def check_omaha(request: Request, piles: Sequence[Pile], hands: Sequence[Selection]) -> None:
    """Ask how many of its own cards a hand plays, where it has four or more and a board."""

    def may_be_omaha(hand: Selection) -> bool:
        whole = [piles[part.pile] for part in hand.parts if part.place is None]
        own = [pile for pile in whole if pile.role is not Role.SHARED]
        is_large = len(own) == 1 and own[0].most >= _OMAHA_HOLE_CARDS and own[0].using is None
        return is_large and own[0].rule == Once() and _FLOP <= hand.most - own[0].most <= HAND

    for pile in piles if hands else ():
        _check_using(pile, is_alone=len(piles) == 1)
    if not any(map(may_be_omaha, hands)):
        return

    def reading(meaning: str, using: int | Using) -> Reading:
        deal = request.deal
        ruled = (replace(p, using=using) if _may_be_told_using(p) else p for p in deal.piles)
        return Reading(write_deal(deal.with_piles(ruled), request.deck), meaning)

    readings = [
        reading("Omaha: exactly two of its own cards, and three shared ones", 2),
        reading("The best five of all the cards", Using.ANY),
    ]
    raise InputError("Which cards may a hand play?", PILES_FIELD, readings=readings)


def _check_using(pile: Pile, *, is_alone: bool) -> None:
    if not isinstance(pile.using, int):
        return
    plays = f"{quoted(pile.name)} plays {pile.using} of its own cards"
    if pile.using > pile.most:
        raise InputError(f"{plays}, but has only {pile.most}.", PILES_FIELD)
    if is_alone:
        raise InputError(f"{plays}, and the rest from another pile. Add a board.", PILES_FIELD)


def _may_be_told_using(pile: PileSpec) -> bool:
    return pile.role is not Role.SHARED and pile.using is None and pile.rule == Once()

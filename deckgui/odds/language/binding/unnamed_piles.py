"""Which pile a word reads when it names none: the only one that it can mean, or else ask."""

from collections.abc import Iterator, Sequence

from deckgui.core.errors import InputError, Reading
from deckgui.core.words import capitalised, listed, quoted
from deckgui.odds.expressions.selection import Selection
from deckgui.odds.language.binding.asking_back import Ambiguous, Choice
from deckgui.odds.language.binding.pile_names import PileNames
from deckgui.odds.language.binding.scope import Implied, Scope
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.piles import PILES_FIELD, Role
from deckgui.odds.model.rules import Redraw, Until
from deckgui.odds.model.term import (
    Call,
    Name,
    Term,
    Text,
    added_terms,
    dashed_numbers,
    text_of,
    walk,
    words_in,
)
from deckgui.odds.words.poker import is_poker_word

_ASKER = "me"
# These words are worth asking only of a pile with that rule.
_ASKED_OF_RULES = {"redraws": Redraw, "size": Until}
_COMMON = (Role.SHARED, Role.CUT)
# A bridge table's four seats. More buttons would push the question out of sight.
_MOST_OFFERED = 4


def question_scope(names: PileNames, *terms: Term) -> Scope:
    """Return the scope of a question and its condition.

    A word is about the asker's own pile, if there is one and the terms name no other hand.
    """
    piles = names.piles
    if len(piles) == 1:
        return Scope(names.whole(0))
    players = [at for at, pile in enumerate(piles) if pile.role.may_play]
    players = players or [at for at, pile in enumerate(piles) if pile.role is Role.CRIB]
    askers = [at for at in players if piles[at].name == _ASKER and names.are_players_clear]
    own = players if len(players) == 1 else askers
    others = (at for at in piles_mentioned(names, *terms) if at not in own)
    if not own or any(piles[at].role not in _COMMON for at in others):
        return Scope(names.whole(0), implied=Implied.NO_WORD, whole=terms)
    has_common = any(pile.role in _COMMON for pile in piles)
    implied = Implied.WHOLE_HAND_WORDS if has_common else Implied.EVERY_WORD
    return Scope(names.whole(own[0]), implied=implied, whole=terms)


def implied_pile(names: PileNames, term: Term, scope: Scope) -> Selection:
    """Return the pile of a term that reads one and names none, or ask which is meant."""
    # A poker hand takes in the board by itself, and a cribbage hand the cut.
    joined = (
        Role.CUT
        if text_of(term) == "cribbage"
        else Role.SHARED
        if is_poker_word(text_of(term))
        else None
    )
    reads_a_whole_hand = joined is not None and all(
        p.role is joined for p in names.piles if p.role in _COMMON
    )
    if scope.implied is Implied.EVERY_WORD or (
        scope.implied is Implied.WHOLE_HAND_WORDS and reads_a_whole_hand
    ):
        return scope.pile
    rule = _ASKED_OF_RULES.get(term.word) if isinstance(term, Name) else None
    if len(ruled := [at for at, pile in enumerate(names.piles) if type(pile.rule) is rule]) == 1:
        return names.whole(*ruled)
    text = term.source.text
    own_field = (each for each in scope.whole if each.source.field == term.source.field)
    mentioned = piles_mentioned(names, *own_field)
    choices = [
        with_pile(term, names.written(pile), capitalised(pile.subject.name))
        for pile in _likely_piles(names, mentioned, reads_a_whole_hand)
    ]
    if names.players().is_group and names.are_players_clear and not mentioned:
        everything = (0, len(text))
        choices.append(Choice.of("At least one of the hands", everything, f"any({text.strip()})"))
        choices.append(Choice.of("Each of the hands", everything, f"all({text.strip()})"))
    written = term.written.strip('"')
    raise Ambiguous(f"{quoted(written)} names no pile. Which cards are meant?", choices, term.span)


def check_players(names: PileNames, call: Call) -> None:
    """Ask which piles are hands, if `any(…)` or its kin names none and that is not clear."""
    if names.are_players_clear:
        return
    players = [pile for pile in names.piles if pile.role.may_play]
    sizes = dict.fromkeys(pile.most for pile in players)
    alike = ([pile for pile in players if pile.most == size] for size in sizes)
    end = (call.span[1] - 1, call.span[1])
    choices = []
    for piles in (*(each for each in alike if len(each) > 1), players):
        written = [pile.name for pile in piles]
        choices.append(Choice.of(f"The piles {listed(written)}", end, f", {', '.join(written)})"))
    raise Ambiguous(f"Which piles does {call.word}(…) go through?", choices, call.span)


def check_until_pile(names: PileNames, deal: Deal, question: Term) -> None:
    """Ask which cards an `until` tests, if the question adds its pile to another.

    Beside `blackjack(up + hits)`, the rule `hits: until blackjack >= 17` may mean both piles too.
    """
    for pile in deal.piles[1:]:
        if not isinstance(pile.rule, Until) or piles_mentioned(names, pile.rule.test):
            continue
        test = pile.rule.test
        for asked in (term for term in walk(question) if isinstance(term, Call)):
            added = asked.arguments[-1]
            same = [term for term in walk(test) if text_of(term) == asked.word]
            if same and pile.name in map(text_of, added_terms(added)):
                readings = [
                    Reading(_with_pile_in(test.source.text, same, cards), f"It looks at {cards}")
                    for cards in (added.written, pile.name)
                ]
                message = f"Does the rule of {quoted(pile.name)} look at its own cards alone?"
                raise InputError(message, PILES_FIELD, test.span, readings=readings)


def _with_pile_in(text: str, terms: Sequence[Term], pile: str) -> str:
    edits = [edit for term in terms for edit in with_pile(term, pile, "").edits]
    return Choice("", edits).applied_to(text)


def with_pile(term: Term, pile: str, meaning: str) -> Choice:
    """Return the choice that gives a pile to a term that has none."""
    span = term.span
    written = term.written
    if dashed_numbers(term):
        return Choice.of(meaning, span, f"pattern(suit, {pile}) == {written}")
    if isinstance(term, Call):
        return Choice.of(meaning, (span[1] - 1, span[1]), f", {pile})")
    named = f"count({written}, {pile})" if isinstance(term, Text) else f"{written}({pile})"
    return Choice.of(meaning, span, named)


def piles_mentioned(names: PileNames, *terms: Term) -> list[int]:
    """Return the piles that these terms name, alone or by their group."""
    return list(dict.fromkeys(at for word in words_in(*terms) for at in names.indices(word)))


def _likely_piles(
    names: PileNames, mentioned: Sequence[int], reads_a_whole_hand: bool
) -> Iterator[Selection]:
    """Yield the cards to offer for a word that names no pile, the likeliest first."""
    piles = names.piles
    common = [at for at, pile in enumerate(piles) if pile.role in _COMMON]
    in_order = dict.fromkeys((*mentioned, *range(len(piles))))
    own = [at for at in in_order if at not in common][:_MOST_OFFERED]
    for at in own:
        yield names.whole(at)
        if common and not reads_a_whole_hand:
            yield names.together([at, *common])
    if common and not reads_a_whole_hand:
        yield names.together(common)
    # Piles of one size are hands side by side. Others may be parts of one, as draws are.
    is_a_game = not all(pile.role.may_play for pile in piles)
    if len(own) == len(piles) and (is_a_game or len({pile.most for pile in piles}) > 1):
        yield names.together(range(len(piles)))

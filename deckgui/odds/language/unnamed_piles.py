"""Which pile a word reads when it names none: the only one that it can mean, or else ask."""

import re
from collections.abc import Iterator

from deckgui.core.words import quoted
from deckgui.odds.language.asking_back import Ambiguous, Choice
from deckgui.odds.language.pile_names import PileNames
from deckgui.odds.language.scope import Implied, Scope
from deckgui.odds.language.syntax import Node, dashed_numbers, source_span
from deckgui.odds.measures.poker import is_poker_word
from deckgui.odds.piles import Role, Rule, Selection

_ASKER = "me"
# These words are worth asking only of a pile with that rule.
_ASKED_OF_RULES = {"redraws": Rule.REDRAW, "size": Rule.UNTIL}
_COMMON = (Role.SHARED, Role.CUT)
# A bridge table's four seats. More buttons would push the question out of sight.
_MOST_OFFERED = 4


def question_scope(names: PileNames, *texts: str) -> Scope:
    """The scope of a question and its condition.

    A word is about the asker's own pile, if there is one and the texts name no other hand.
    """
    piles = names.piles
    if len(piles) == 1:
        return Scope(names.whole(0))
    players = [at for at, pile in enumerate(piles) if pile.role is Role.PLAYER]
    players = players or [at for at, pile in enumerate(piles) if pile.role is Role.CRIB]
    own = players if len(players) == 1 else [at for at in players if piles[at].name == _ASKER]
    others = (at for text in texts for at in piles_mentioned(names, text) if at not in own)
    if not own or any(piles[at].role not in _COMMON for at in others):
        return Scope(names.whole(0), implied=Implied.NO_WORD)
    has_common = any(pile.role in _COMMON for pile in piles)
    implied = Implied.WHOLE_HAND_WORDS if has_common else Implied.EVERY_WORD
    return Scope(names.whole(own[0]), implied=implied)


def implied_pile(names: PileNames, text: str, node: Node, scope: Scope) -> Selection:
    """The pile of a node that reads one and names none."""
    reads_a_whole_hand = is_poker_word(node.text) or node.text == "cribbage"
    if scope.implied is Implied.EVERY_WORD or (
        scope.implied is Implied.WHOLE_HAND_WORDS and reads_a_whole_hand
    ):
        return scope.pile
    rule = _ASKED_OF_RULES.get(node.text) if node.form == "word" else None
    if len(ruled := [at for at, pile in enumerate(names.piles) if pile.rule is rule]) == 1:
        return names.whole(*ruled)
    choices = [
        with_pile(text, node, names.written(pile), _capitalised(pile.subject.name))
        for pile in _likely_piles(names, text, reads_a_whole_hand)
    ]
    if len(names.players().members) > 1 and not piles_mentioned(names, text):
        everything = (0, len(text))
        choices.append(Choice.of("At least one of the hands", everything, f"any({text.strip()})"))
        choices.append(Choice.of("Each of the hands", everything, f"all({text.strip()})"))
    written = text[slice(*node.span)].strip('"')
    raise Ambiguous(f"{quoted(written)} names no pile. Which cards are meant?", choices, node.span)


def with_pile(text: str, node: Node, pile: str, meaning: str) -> Choice:
    """The choice that gives a pile to a node that has none."""
    span = source_span(text, node)
    written = text[slice(*span)]
    if dashed_numbers(node):
        return Choice.of(meaning, span, f"pattern(suit, {pile}) == {written}")
    if node.form == "call":
        return Choice.of(meaning, (span[1] - 1, span[1]), f", {pile})")
    named = f"count({written}, {pile})" if node.form == "text" else f"{written}({pile})"
    return Choice.of(meaning, span, named)


def piles_mentioned(names: PileNames, text: str) -> list[int]:
    """The piles that the text names, alone or by their group."""
    words = re.findall(r"\w+", re.sub(r'"[^"]*"', "", text.casefold()))
    return list(dict.fromkeys(index for word in words for index in names.indices(word)))


def _likely_piles(names: PileNames, text: str, reads_a_whole_hand: bool) -> Iterator[Selection]:
    piles = names.piles
    common = [at for at, pile in enumerate(piles) if pile.role in _COMMON]
    in_order = dict.fromkeys((*piles_mentioned(names, text), *range(len(piles))))
    own = [at for at in in_order if at not in common][:_MOST_OFFERED]
    for at in own:
        yield names.whole(at)
        if common and not reads_a_whole_hand:
            yield names.together([at, *common])
    if common and not reads_a_whole_hand:
        yield names.together(common)
    # Piles of one size are hands side by side. Others may be parts of one, as draws are.
    is_a_game = any(pile.role is not Role.PLAYER for pile in piles)
    if len(own) == len(piles) and (is_a_game or len({pile.most for pile in piles}) > 1):
        yield names.together(range(len(piles)))


def _capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]

"""Which pile a word reads when it names none: the only one that it can mean, or else ask."""

import re
from collections.abc import Iterator, Sequence

from deckgui.core.errors import InputError, Reading
from deckgui.core.words import capitalised, listed, quoted
from deckgui.odds.language.asking_back import Ambiguous, Choice
from deckgui.odds.language.pile_names import PileNames
from deckgui.odds.language.rules import FIELD, WrittenPile
from deckgui.odds.language.scope import Implied, Scope
from deckgui.odds.language.syntax import Node, dashed_numbers, parse, source_of, source_span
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
    players = [at for at, pile in enumerate(piles) if pile.role.may_play]
    players = players or [at for at, pile in enumerate(piles) if pile.role is Role.CRIB]
    askers = [at for at in players if piles[at].name == _ASKER and names.are_players_clear]
    own = players if len(players) == 1 else askers
    others = (at for text in texts for at in piles_mentioned(names, text) if at not in own)
    if not own or any(piles[at].role not in _COMMON for at in others):
        return Scope(names.whole(0), implied=Implied.NO_WORD)
    has_common = any(pile.role in _COMMON for pile in piles)
    implied = Implied.WHOLE_HAND_WORDS if has_common else Implied.EVERY_WORD
    return Scope(names.whole(own[0]), implied=implied)


def implied_pile(names: PileNames, text: str, node: Node, scope: Scope) -> Selection:
    """The pile of a node that reads one and names none."""
    # A poker hand takes in the board by itself, and a cribbage hand the cut.
    joined = (
        Role.CUT if node.text == "cribbage" else Role.SHARED if is_poker_word(node.text) else None
    )
    reads_a_whole_hand = joined is not None and all(
        p.role is joined for p in names.piles if p.role in _COMMON
    )
    if scope.implied is Implied.EVERY_WORD or (
        scope.implied is Implied.WHOLE_HAND_WORDS and reads_a_whole_hand
    ):
        return scope.pile
    rule = _ASKED_OF_RULES.get(node.text) if node.form == "word" else None
    if len(ruled := [at for at, pile in enumerate(names.piles) if pile.rule is rule]) == 1:
        return names.whole(*ruled)
    choices = [
        with_pile(text, node, names.written(pile), capitalised(pile.subject.name))
        for pile in _likely_piles(names, text, reads_a_whole_hand)
    ]
    if names.players().is_group and names.are_players_clear and not piles_mentioned(names, text):
        everything = (0, len(text))
        choices.append(Choice.of("At least one of the hands", everything, f"any({text.strip()})"))
        choices.append(Choice.of("Each of the hands", everything, f"all({text.strip()})"))
    written = text[slice(*node.span)].strip('"')
    raise Ambiguous(f"{quoted(written)} names no pile. Which cards are meant?", choices, node.span)


def check_players(names: PileNames, call: Node) -> None:
    """For `any(…)` and its kin with no piles named: ask which are hands, if that is not clear."""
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
    raise Ambiguous(f"Which piles does {call.text}(…) go through?", choices, call.span)


def check_until_pile(
    names: PileNames, written: Sequence[WrittenPile], rules: str, text: str
) -> None:
    """Ask which cards an `until` tests, if the question adds its pile to another.

    Beside `blackjack(up + hits)`, the rule `hits: until blackjack >= 17` may mean both piles too.
    """
    for pile in written:
        if pile.test is None or pile.rule is not Rule.UNTIL or pile is written[0]:
            continue
        if piles_mentioned(names, rules[slice(*pile.test.span)]):
            continue
        for asked in (node for node in parse(text, "question").walk() if node.form == "call"):
            added = asked.children[-1]
            if set(added.operators) != {"+"} or pile.name not in (c.text for c in added.children):
                continue
            if same := [node for node in pile.test.walk() if node.text == asked.text]:
                readings = [
                    Reading(_with_pile_in(rules, same, cards), f"It looks at {cards}")
                    for cards in (source_of(text, added), pile.name)
                ]
                message = f"Does the rule of {quoted(pile.name)} look at its own cards alone?"
                raise InputError(message, FIELD, pile.test.span, readings=readings)


def _with_pile_in(text: str, nodes: Sequence[Node], pile: str) -> str:
    edits = [edit for node in nodes for edit in with_pile(text, node, pile, "").edits]
    return Choice("", edits).applied_to(text)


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
    is_a_game = not all(pile.role.may_play for pile in piles)
    if len(own) == len(piles) and (is_a_game or len({pile.most for pile in piles}) > 1):
        yield names.together(range(len(piles)))

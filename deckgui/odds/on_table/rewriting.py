"""The text of piles and questions, written again for what lies on the table."""

import re
from collections.abc import Iterator, Mapping, Sequence

from deckgui.core.card_parser import in_quotes
from deckgui.core.card_text import write_known_cards
from deckgui.core.cards import CustomCard
from deckgui.core.deck import Deck
from deckgui.odds.language.over_piles import OVER_PILES
from deckgui.odds.language.rules import WrittenPile, plain_clauses
from deckgui.odds.language.syntax import Node, Span, parse
from deckgui.odds.piles import Rule


def known_text(deck: Deck, places: Sequence[int]) -> str:
    """Names of one's own go in quotes, since they may hold `until` or a semicolon."""
    if CustomCard not in deck.families:
        return write_known_cards(deck, places)
    if len(set(deck.columns["name"])) == len(deck.counts):
        return ", ".join(in_quotes(deck.cards[place].name) for place in places)
    kinds = {card: at for at, card in enumerate(deck.counts)}
    namesakes: dict[str, list[int]] = {}
    for place in sorted(range(len(deck)), key=lambda place: kinds[deck.cards[place]]):
        namesakes.setdefault(deck.cards[place].name, []).append(place)

    def written(place: int) -> str:
        card = deck.cards[place]
        alike = namesakes[card.name]
        needs_number = len(alike) > deck.counts[card]
        return in_quotes(card.name, number=alike.index(place) + 1 if needs_number else None)

    return ", ".join(map(written, places))


def _with_opening_brackets(text: str, start: int) -> int:
    """A node's span may leave out the brackets round its first part."""
    return len(text[:start].rstrip("( \t\n"))


def rule_text(pile: WrittenPile, piles: str, groups: "SplitGroups") -> str:
    """What follows a pile's size and its known cards."""
    clauses = plain_clauses(pile)
    if pile.test is not None:
        test = piles[_with_opening_brackets(piles, pile.test.span[0]) : pile.span[1]].strip()
        times = "" if pile.most_redraws is None else f" {pile.most_redraws} times"
        clauses += ["until" if pile.rule is Rule.UNTIL else f"redraw{times} unless"]
        clauses += [groups.named_apart(test, may_mean_all=False)]
    return " ".join(clauses)


class SplitGroups:
    """A group cannot have known cards, so its piles are written, and asked about, one by one."""

    def __init__(self, members: Mapping[str, Sequence[str]], piles: int) -> None:
        self._members = members
        self._piles = piles

    def named_apart(self, text: str, *, may_mean_all: bool = True) -> str:
        """`any(aces == 1, two + board)` becomes `any(aces == 1, two1 + board, two2 + board)`."""
        if not (self._members and text.strip()):
            return text
        edits = list(self._edits(text, parse(text, "question"), may_mean_all))
        for (start, stop), new in sorted(edits, reverse=True):
            text = text[:start] + new + text[stop:]
        return text

    def _edits(self, text: str, node: Node, may_mean_all: bool) -> Iterator[tuple[Span, str]]:
        if node.form == "word" and len(self._members.get(node.text, ())) == 1:
            yield node.span, self._members[node.text][0]
        is_over_piles = node.form == "call" and node.text in OVER_PILES
        for at, child in enumerate(node.children):
            group = self._group_in(child) if is_over_piles and at else None
            if group is None:
                yield from self._edits(text, child, may_mean_all)
                continue
            start, stop = _argument(text, child)
            members = self._members[group.text]
            is_everyone = group is child and len(members) == self._piles and not node.children[2:]
            if is_everyone and may_mean_all and node.text != "showdown":
                yield (start - 1, stop), ""  # A hundred names would not fit in a question.
                continue
            before = text[start : group.span[0]]
            after = text[group.span[1] : stop]
            yield (start, stop), ",".join(f"{before}{name}{after}" for name in members)

    def _group_in(self, node: Node) -> Node | None:
        if node.form == "word" and len(self._members.get(node.text, ())) > 1:
            return node
        return next(filter(None, map(self._group_in, node.children)), None)


def _argument(text: str, node: Node) -> Span:
    """All between the comma before a pile and the comma or bracket that ends it."""
    start = _with_opening_brackets(text, node.span[0])
    depth = 0
    for mark in re.compile(r"[(),]").finditer(text, start):
        if not depth and mark[0] != "(":
            return start, mark.start()
        depth += {"(": 1, ")": -1}.get(mark[0], 0)
    return start, len(text)

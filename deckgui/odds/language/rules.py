"""The text of a deal's piles, such as `me: 2 with AS KS; rivals: 3 x 2`, taken apart."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NoReturn

from deckgui.core.errors import InputError
from deckgui.core.words import quoted, suggestion
from deckgui.odds.games import Game
from deckgui.odds.language.syntax import KEYWORDS, Node, Span, parse
from deckgui.odds.piles import MAX_PILES, MAX_STATED_REDRAWS, Role, Rule, Using
from deckgui.odds.request import Request

FIELD = "piles"
MAX_LENGTH = 10_000
LONE_PILE = "hand"

# An apostrophe inside a word, as in a card's name, opens no quote.
_QUOTED = re.compile(r""""(?:[^"]|"")*"|(?<!\w)'(?:[^']|'')*'|“[^”]*”""")
_NAME = re.compile(r"\s*(?P<name>[^:]*?)\s*:")
_SIZES = re.compile(
    r"\s*(?:(?P<copies>[0-9]{1,9})\s*[x×*](?![^\W\d]))?\s*(?:(?P<size>[0-9]{1,9})\b(?:\s*cards?\b)?)?",
    re.IGNORECASE,
)
_CLAUSE = re.compile(
    r"\b(?:with(?P<out>out)?\s+(?P<replacement>replacement)|with|until|redraw"
    r"|(?P<shared>shared)(?=\s*(?:$|with|until|redraw))|using\s+(?P<using>[0-5]|any))\b",
    re.IGNORECASE,
)
_REDRAW = re.compile(
    r"\s*(?:(?:up\s+to\s+)?(?:(?P<times>[0-9]{1,9})\s*times?|(?P<word>once|twice))\s+)?"
    r"(?:unless|until)\b",
    re.IGNORECASE,
)
_CARD_FIRST = re.compile(r"(?:10|[2-9tjqka])[cdhs♣♦♥♠]", re.IGNORECASE)
_NAMES_BY_ROLE = {
    Role.SHARED: "board flop turn river runout community community_cards common shared",
    Role.CUT: "cut starter",
    Role.CRIB: "crib",
    Role.OTHER: "burn muck discard discards deck stock talon market kitty widow skat dog chien",
}
_ROLE_BY_NAME = {name: role for role, names in _NAMES_BY_ROLE.items() for name in names.split()}
_TIMES = {"once": 1, "twice": 2}
_EXAMPLES = "13, 4 x 13, with AS KS, 5 with AS KS, until aces == 2 or 7 redraw unless aces >= 1"


@dataclass(frozen=True, kw_only=True)
class WrittenPile:
    """With `copies`, a group of that many piles. `known` is the span that names its known cards."""

    name: str
    span: Span = (0, 0)
    copies: int | None = None
    size: int | None = None
    known: Span | None = None
    replaces: bool = False
    rule: Rule = Rule.COUNT
    test: Node | None = None
    most_redraws: int | None = None
    says_shared: bool = False
    using: int | Using | None = None
    role: Role = Role.UNKNOWN

    @property
    def member_names(self) -> list[str]:
        return [f"{self.name}{number + 1}" for number in range(self.copies or 0)] or [self.name]


def plain_clauses(pile: WrittenPile) -> list[str]:
    """The clauses of a pile's text that name no card and hold no test."""
    using = pile.using.value if isinstance(pile.using, Using) else pile.using
    return [
        *["shared"] * pile.says_shared,
        *[f"using {using}"] * (using is not None),
        *["with replacement"] * pile.replaces,
    ]


def _fail(message: str, span: Span | None) -> NoReturn:
    raise InputError(message, FIELD, span)


def written_piles(request: Request) -> list[WrittenPile]:
    if request.piles.strip():
        return parse_piles(request.piles, request.game)
    return [WrittenPile(name=LONE_PILE, size=request.cards)]


def parse_piles(text: str, game: Game | None = None) -> list[WrittenPile]:
    if len(text) > MAX_LENGTH:
        _fail(f"The piles take at most {MAX_LENGTH:,} characters, not {len(text):,}.", None)
    # Keywords and semicolons are looked for with what is quoted blanked out.
    masked = _QUOTED.sub(lambda match: '"' * len(match[0]), text)
    spans = [match.span() for match in re.finditer(r"[^;\s][^;\n]*", masked)]
    if not spans:
        _fail("There are no piles; write some, as in north: 13; south: 13.", None)
    piles = [_pile(text, masked, span, alone=len(spans) == 1) for span in spans]
    if (count := sum(pile.copies or 1 for pile in piles)) > MAX_PILES:
        _fail(f"A deal has at most {MAX_PILES} piles, and this has {count:,}.", None)
    return with_roles(piles, game)


def with_roles(piles: Sequence[WrittenPile], game: Game | None = None) -> list[WrittenPile]:
    """Give each pile its role: by the word `shared`, or else by the game, or else by its name."""
    roles = dict(_ROLE_BY_NAME)
    if {"board", "flop", "river"}.isdisjoint(pile.name for pile in piles):
        del roles["turn"]  # Then it is any game's turn, and not Hold'em's.
    roles.update(game.roles if game else {})

    def role(pile: WrittenPile) -> Role:
        if pile.says_shared:
            return Role.SHARED
        if pile.copies:
            return Role.PLAYER
        is_numbered = pile.name[-1:].isdigit() and game  # As `rival2` is, during play.
        return Role.PLAYER if is_numbered else roles.get(pile.name, Role.UNKNOWN)

    return [replace(pile, role=role(pile)) for pile in piles]


def _name(masked: str, span: Span, alone: bool) -> tuple[str, int]:
    """The pile's name, and where its rule starts."""
    named = _NAME.match(masked, *span)
    if not named or _CLAUSE.search(named["name"].partition(" ")[2]):
        rest = masked[span[0] :]
        lacks_a_colon = re.match(r"[^\W\d]\w*\s+[0-9]", rest) and not _CLAUSE.match(rest)
        if alone and not lacks_a_colon:
            return LONE_PILE, span[0]
        _fail("A pile is a name, a colon and a rule, as in north: 13.", span)
    name = named["name"].casefold()
    if not re.fullmatch(r"[^\W\d]\w{0,39}", name) or name in KEYWORDS:
        _fail("A pile's name is one word that starts with a letter, such as north.", named.span())
    return name, named.end()


def _pile(text: str, masked: str, span: Span, alone: bool) -> WrittenPile:
    name, start = _name(masked, span, alone)
    sizes = _SIZES.match(masked, start, span[1])
    assert sizes is not None
    pile = WrittenPile(
        name=name,
        span=span,
        copies=int(sizes["copies"]) if sizes["copies"] else None,
        size=int(sizes["size"]) if sizes["size"] else None,
    )
    at = sizes.end()
    while masked[at : span[1]].strip():
        pile, at = _with_clause(pile, text, masked, at)
    _check(pile)
    return pile


def _with_clause(pile: WrittenPile, text: str, masked: str, at: int) -> tuple[WrittenPile, int]:
    """The pile with its next clause, and where the one after starts."""
    end = pile.span[1]
    clause = _CLAUSE.search(masked, at, end)
    if not clause or masked[at : clause.start()].strip():
        stray = (at, clause.start() if clause else end)
        words = text[slice(*stray)].strip()
        advice = suggestion(words.split()[0], ("with", "until", "redraw", "shared", "using"))
        advice = " Put a semicolon between piles." if ":" in words else advice
        if not (advice or pile.known or pile.size or pile.copies) and _CARD_FIRST.match(words):
            return replace(pile, known=stray), stray[1]  # As in me: AS KH.
        _fail(f"{quoted(words)} is not a rule.{advice or f' Try {_EXAMPLES}.'}", stray)
    if clause["replacement"]:
        return replace(pile, replaces=not clause["out"]), clause.end()
    if clause["shared"]:
        return replace(pile, says_shared=True), clause.end()
    if using := clause["using"]:
        return replace(pile, using=int(using) if using.isdigit() else Using.ANY), clause.end()
    if clause[0].lower() == "with":
        following = _CLAUSE.search(masked, clause.end(), end)
        known = (clause.end(), following.start() if following else end)
        if pile.known or not masked[slice(*known)].strip():
            _fail('"with" comes once, followed by cards, as in 2 with AS KS.', clause.span())
        return replace(pile, known=known), known[1]
    if clause[0].lower() == "until":
        return replace(pile, rule=Rule.UNTIL, test=parse(text, FIELD, (clause.end(), end))), end
    redraw = _REDRAW.match(masked, clause.end(), end)
    if not redraw:
        _fail("Write redraw unless TEST, or redraw 2 times unless TEST.", clause.span())
    times = int(redraw["times"]) if redraw["times"] else _TIMES.get((redraw["word"] or "").lower())
    test = parse(text, FIELD, (redraw.end(), end))
    return replace(pile, rule=Rule.REDRAW, test=test, most_redraws=times), end


def _check(pile: WrittenPile) -> None:
    name = quoted(pile.name)
    if pile.rule is Rule.UNTIL and pile.size is not None:
        advice = f"until size >= {pile.size} and …, or until size == {pile.size} or …"
        _fail(f"{name} has both a size and an until; write {advice}", pile.span)
    only_known = pile.known and pile.rule is Rule.COUNT and not pile.replaces
    if pile.size is None and pile.rule is not Rule.UNTIL and not only_known:
        _fail(f"{name} needs a number of cards, or an until. Try {_EXAMPLES}.", pile.span)
    if 0 in (pile.size, pile.copies):
        _fail(f"{name} would hold nothing; its numbers must be 1 or more.", pile.span)
    if pile.copies and pile.known:
        _fail(f"The group {name} cannot share known cards; give them a pile apart.", pile.span)
    if pile.copies and pile.says_shared:
        _fail(f"The group {name} cannot be shared; write each pile apart.", pile.span)
    if (pile.most_redraws or 0) > MAX_STATED_REDRAWS:
        _fail(f"Redraw at most {MAX_STATED_REDRAWS} times, or leave the number out.", pile.span)

"""Parsing a deal's text, such as `me: 2 with AS KS; rivals: 3 x 2`, into a `Deal`."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NoReturn

from deckgui.core.errors import InputError
from deckgui.core.words import quoted, suggestion
from deckgui.odds.language.text.parse_question import parse, read_question
from deckgui.odds.language.text.ranges import RANGE_START, parse_range
from deckgui.odds.model.deal import WILD_FIELD, Deal, check_piles, with_roles
from deckgui.odds.model.game import Game
from deckgui.odds.model.piles import LONE_PILE, PILES_FIELD, RULE_EXAMPLES, PileSpec, Start, Using
from deckgui.odds.model.ranges import HOLE_CARDS
from deckgui.odds.model.ranking import Ranking
from deckgui.odds.model.rules import Bottom, Redraw, Until
from deckgui.odds.model.term import KEYWORDS, Source, Span, Term, Text, Unreadable

MAX_LENGTH = 10_000

# An apostrophe inside a word, as in a card's name, opens no quote.
_QUOTED = re.compile(r""""(?:[^"]|"")*"|(?<!\w)'(?:[^']|'')*'|“[^”]*”""")
_NAME = re.compile(r"\s*(?P<name>[^:]*?)\s*:")
_SIZES = re.compile(
    r"\s*(?:(?P<copies>[0-9]{1,9})\s*[x×*](?![^\W\d]))?\s*(?:(?P<size>[0-9]{1,9})\b(?:\s*cards?\b)?)?",
    re.IGNORECASE,
)
_CLAUSE = re.compile(
    r"\b(?:with(?P<out>out)?\s+(?P<replacement>replacement)|with|until|redraw"
    r"|on\s+the\s+(?P<start>play|draw)"
    rf"|from(?=\s+{RANGE_START})"
    r"|(?P<shared>shared)(?=\s*(?:$|with|until|redraw|using|from))|using\s+(?P<using>[0-5]|any))\b",
    re.IGNORECASE,
)
_REDRAW = re.compile(
    r"\s*(?:(?:up\s+to\s+)?(?:(?P<times>[0-9]{1,9})\s*times?|(?P<word>once|twice))\s+)?"
    r"(?:unless|until)\b",
    re.IGNORECASE,
)
_THEN = re.compile(r",?\s*\bthen\s+bottom\b", re.IGNORECASE)
_KEEPING = re.compile(r",?\s*\bkeeping\b\s*(?P<number>[0-9]{1,5}\b)?", re.IGNORECASE)
_FROM = re.compile(r"\s*from\b", re.IGNORECASE)
_CARD_FIRST = re.compile(r"(?:10|[2-9tjqka])[cdhs♣♦♥♠]", re.IGNORECASE)
_TIMES = {"once": 1, "twice": 2}


@lru_cache(maxsize=16)
def read_deal(text: str, game: Game | None = None) -> Deal:
    """Return the deal of this text, which has no piles if it does not parse.

    It belongs to the game only while all of the game's piles are among its own.
    """
    ranking = game.ranking if game else Ranking.STANDARD
    try:
        piles = parse_piles(text)
    except InputError:
        return Deal(text=text, ranking=ranking)
    if game and not game.has_its_piles_in([pile.name for pile in piles]):
        game = None
    return Deal(piles=with_roles(piles, game), game=game, text=text, ranking=ranking)


def read_wild(text: str) -> Term | None:
    """Return the formal test of which cards are wild, or None for no text."""
    return read_question(text, WILD_FIELD) if text.strip() else None


def check_deal(deal: Deal) -> None:
    """Raise the syntax error of a deal that did not parse, or the fault of one that was built."""
    if not deal.is_one_hand:
        check_piles(deal.piles or parse_piles(deal.text))


def parse_piles(text: str) -> list[PileSpec]:
    """Parse the text. Raise InputError with the place of any fault."""
    if len(text) > MAX_LENGTH:
        _fail(f"The piles take at most {MAX_LENGTH:,} characters, not {len(text):,}.", None)
    # Keywords and semicolons are looked for with what is quoted blanked out.
    masked = _QUOTED.sub(lambda match: '"' * len(match[0]), text)
    spans = [match.span() for match in re.finditer(r"[^;\s][^;\n]*", masked)]
    if not spans:
        _fail("There are no piles; write some, as in north: 13; south: 13.", None)
    piles = [_pile(text, masked, span, alone=len(spans) == 1) for span in spans]
    check_piles(piles)
    return piles


def unparsed_tests(text: str) -> list[tuple[Source, bool]]:
    """Return where each rule's test does not parse, and whether that rule is an `until`."""
    masked = _QUOTED.sub(lambda match: '"' * len(match[0]), text[:MAX_LENGTH])
    masked = _THEN.sub(lambda match: ";" * len(match[0]), masked)
    rules = re.finditer(r"\b(?:(until)|redraw\b[^;\n]*?\bunless)\b([^;\n]+)", masked, re.IGNORECASE)
    tests = [(Source(PILES_FIELD, text, rule.span(2)), bool(rule[1])) for rule in rules]
    return [each for each in tests if isinstance(read_question(each[0].written), Unreadable)]


def _fail(message: str, span: Span | None) -> NoReturn:
    raise InputError(message, PILES_FIELD, span)


def _name(masked: str, span: Span, alone: bool) -> tuple[str, int]:
    """Return the pile's name, and where its rule starts."""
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


def _pile(text: str, masked: str, span: Span, alone: bool) -> PileSpec:
    name, start = _name(masked, span, alone)
    sizes = _SIZES.match(masked, start, span[1])
    assert sizes is not None
    pile = PileSpec(
        name=name,
        source=Source(PILES_FIELD, text, span),
        copies=int(sizes["copies"]) if sizes["copies"] else None,
        size=int(sizes["size"]) if sizes["size"] else None,
    )
    at = sizes.end()
    while masked[at : span[1]].strip():
        pile, at = _with_clause(pile, text, masked, at)
    pile.check()
    return pile


def _with_clause(pile: PileSpec, text: str, masked: str, at: int) -> tuple[PileSpec, int]:
    """Return the pile with its next clause, and where the one after starts."""
    end = pile.source.span[1]

    def card_names(span: Span) -> Text:
        return Text(text[slice(*span)], source=pile.source.at(span))

    if (word := _FROM.match(masked, at, end)) and not pile.hand_range:
        following = _CLAUSE.search(masked, word.end(), end)
        hands = pile.source.at((word.end(), following.start() if following else end))
        size = HOLE_CARDS if pile.size is None else pile.size
        return replace(pile, size=size, hand_range=parse_range(hands)), hands.span[1]
    if word:
        _fail('"from" comes once; put commas between the parts of a range.', word.span())
    clause = _CLAUSE.search(masked, at, end)
    if (then := _THEN.search(masked, at, end)) and "redraw" not in masked[
        at : then.start()
    ].lower():
        _fail('"then bottom" follows a redraw, as in 7 redraw unless … then bottom 1.', then.span())
    if not clause or masked[at : clause.start()].strip():
        stray = (at, clause.start() if clause else end)
        words = text[slice(*stray)].strip()
        advice = suggestion(
            words.split()[0], ("with", "from", "until", "redraw", "shared", "using")
        )
        advice = " Put a semicolon between piles." if ":" in words else advice
        if not (advice or pile.known or pile.size or pile.copies) and _CARD_FIRST.match(words):
            return replace(pile, known=card_names(stray)), stray[1]  # As in me: AS KH.
        _fail(f"{quoted(words)} is not a rule.{advice or f' Try {RULE_EXAMPLES}.'}", stray)
    if clause["replacement"]:
        return replace(pile, replaces=not clause["out"]), clause.end()
    if start := clause["start"]:
        return replace(pile, start=Start(start.lower())), clause.end()
    if clause["shared"]:
        return replace(pile, says_shared=True), clause.end()
    if using := clause["using"]:
        return replace(pile, using=int(using) if using.isdigit() else Using.ANY), clause.end()
    if clause[0].lower() == "with":
        following = _CLAUSE.search(masked, clause.end(), end)
        known = (clause.end(), following.start() if following else end)
        if pile.known or not masked[slice(*known)].strip():
            _fail('"with" comes once, followed by cards, as in 2 with AS KS.', clause.span())
        return replace(pile, known=card_names(known)), known[1]
    if clause[0].lower() == "until":
        return replace(pile, rule=Until(parse(text, PILES_FIELD, (clause.end(), end)))), end
    redraw = _REDRAW.match(masked, clause.end(), end)
    if not redraw:
        _fail("Write redraw unless TEST, or redraw 2 times unless TEST.", clause.span())
    times = int(redraw["times"]) if redraw["times"] else _TIMES.get((redraw["word"] or "").lower())
    then = _THEN.search(masked, redraw.end(), end)
    test = parse(text, PILES_FIELD, (redraw.end(), then.start() if then else end))
    bottom = _bottom(text, masked, (then.end(), end)) if then else None
    return replace(pile, rule=Redraw(test, times, bottom)), end


def _bottom(text: str, masked: str, span: Span) -> Bottom:
    """Parse what follows `then bottom`."""
    keeping = _KEEPING.search(masked, *span)
    count = (span[0], keeping.start() if keeping else span[1])
    has_a_kind = not keeping or (keeping["number"] and masked[keeping.end() : span[1]].strip())
    if not (masked[slice(*count)].strip() and has_a_kind):
        _fail("Write then bottom redraws, or then bottom redraws keeping 3 land.", span)
    bottom = Bottom(parse(text, PILES_FIELD, count))
    if not keeping:
        return bottom
    kind = parse(text, PILES_FIELD, (keeping.end(), span[1]))
    return replace(bottom, keeping=int(keeping["number"]), kind=kind)

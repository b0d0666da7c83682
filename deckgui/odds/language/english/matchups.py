"""A poker matchup in English, such as "AKs against QQ+" or "my equity against TT+, AQs+".

Such a sentence says what is dealt as much as what is asked, so it has a grammar of its own,
`resources/matchups.lark`, whose meanings are hands and not a question.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from deckgui.core.deck import Deck
from deckgui.core.errors import InputError
from deckgui.core.words import counted, quoted
from deckgui.odds.language.english.matchup_words import CARD, matchup_words
from deckgui.odds.language.text.parse_deal import read_deal
from deckgui.odds.language.text.parse_question import read_question
from deckgui.odds.language.text.printing import write_deal
from deckgui.odds.language.text.ranges import RANGE_START, parse_range, write_range
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.game import MOST_PLAYERS, find_game
from deckgui.odds.model.piles import PileSpec, Role
from deckgui.odds.model.ranges import HOLE_CARDS, Combo, HandRange, every_combo
from deckgui.odds.model.term import Call, Items, Name, Source, Term, Text, Unreadable, text_of, walk

_MOST_WORDS = 200
_FLOP = 3
_STARTS_AS_A_MATCHUP = re.compile(rf"\s*{RANGE_START}\S*\s+(vs?|versus|against)\b", re.IGNORECASE)
_EXAMPLE = '"AKs vs TT+, AQ+", with any board of three to five cards after it: "on Qh 7h 2c"'


@dataclass(frozen=True)
class Matchup:
    """The hands at a showdown. The first is None if it is mine, and left to the deal."""

    hands: Sequence[HandRange | None]
    board: str = ""
    # One of a showdown's results, if only its chance is asked.
    result: str = ""

    @property
    def is_about_me(self) -> bool:
        return self.hands[0] is None

    def question(self, deal: Deal) -> str:
        listed = deal.game.first_question if deal.game else ""
        is_listed = listed.startswith("showdown(")
        showdown = listed if is_listed else f"showdown({deal.range_holders[0]})"
        return f"{showdown} == {self.result}" if self.result else showdown

    def check(self, deal: Deal, deck: Deck) -> None:
        """Raise InputError unless the deal has just these hands."""
        if len(deal.range_holders) != len(self.hands):
            players = counted(len(self.hands), "player")
            raise InputError(f"This asks about Hold'em for {players}, which is not what is dealt.")
        for was, now in zip(deal.members, self.put_in(deal, deck).members, strict=True):
            if _cards_of(was) != _cards_of(now):
                raise InputError(f"The deal gives {quoted(was.name)} other cards than this does.")

    def in_place_of(self, deal: Deal, deck: Deck) -> Deal:
        """Return the deal that it states. Only a question about me keeps this one's cards."""
        if not (self.is_about_me and len(deal.range_holders) == len(self.hands)):
            game = deal.game if deal.range_holders else None
            game = game if game and game.by_players else find_game("holdem")
            listed = read_deal(game.by_players[len(self.hands)], game)
            deal = listed.with_poker_of(deal) if deal.range_holders else listed
        return self.put_in(deal, deck)

    def put_in(self, deal: Deal, deck: Deck) -> Deal:
        """Return a deal of as many players, with these hands and this board."""
        hands = dict(zip(deal.range_holders, self.hands, strict=True))
        board = next(pile.name for pile in deal.piles if pile.role is Role.SHARED)

        def changed(pile: PileSpec) -> PileSpec:
            if pile.name == board and (self.board or not self.is_about_me):
                return replace(pile, known=Text(self.board) if self.board else ())
            if not (hand := hands.get(pile.name)):
                return pile
            pile = replace(pile, size=HOLE_CARDS)
            if len(hand.combos) == 1:
                return replace(pile, hand_range=None, known=Text(_spaced(write_range(hand.combos))))
            return replace(pile, hand_range=hand, known=())

        text = write_deal(deal.with_piles(map(changed, deal.members)), deck)
        return replace(deal, piles=read_deal(text, deal.game).piles, text=text)


def _cards_of(pile: PileSpec) -> tuple[HandRange | None, str]:
    known = pile.known.text if isinstance(pile.known, Text) else ""
    return pile.hand_range, " ".join(sorted(known.upper().replace("10", "T").split()))


def _spaced(cards: str) -> str:
    return " ".join(re.findall(CARD, cards, re.IGNORECASE)).upper()


def read_matchup(text: str) -> Matchup | None:
    """Return the matchup that a sentence is, if it is one. Raise InputError for a bad range."""
    if not isinstance(read_question(text), Unreadable):
        return None
    # Imported here, so that a formal question never loads Lark.
    from deckgui.odds.language.english.grammar import grammar

    rules = grammar("matchups.lark")
    words = matchup_words(text, rules.spellings)
    meanings = rules.any_meanings(words) if len(words) <= _MOST_WORDS else []
    if len(meanings) != 1:
        return None
    hands: list[HandRange | None] = []
    board = result = ""
    for item in meanings[0].children:
        texts = [each.text for each in walk(item) if isinstance(each, Text)]
        match item:
            case Call("hand", (parts,)):
                hands.append(_range(parts.children if isinstance(parts, Items) else [parts]))
            case Call("anybody", (number,)):
                hands += [HandRange(every_combo())] * int(text_of(number))
            case Call("result", (Name(name),)):
                result = name
            case Call("board"):
                board = _spaced("".join(texts))
            case _:
                hands.append(None)
    if len(hands) > MOST_PLAYERS:
        raise InputError(f"A matchup has at most {MOST_PLAYERS} players.")
    return None if 0 < len(board.split()) < _FLOP else Matchup(hands, board, result)


def unread_matchup(text: str) -> InputError | None:
    """Return the refusal of a sentence that starts as "AK vs" does, and that nothing can read."""
    if not _STARTS_AS_A_MATCHUP.match(text):
        return None
    from deckgui.odds.language.english.grammar import grammar

    words = matchup_words(text, grammar("matchups.lark").spellings)
    span = next((word.span for word in words if "unknown" in word.meanings), None)
    fault = f"{quoted(text[slice(*span)])} is not part of a matchup. " if span else ""
    return InputError(f"{fault}Write one as in {_EXAMPLE}.", span=span)


def with_stated_hands(deck: Deck, deal: Deal, question: str) -> Deal:
    """Return the deal with a matchup's hands put in, if it does not say otherwise itself."""
    with suppress(InputError):  # Reading the question will say why.
        if (matchup := read_matchup(question)) and len(matchup.hands) == len(deal.range_holders):
            filled = matchup.put_in(deal, deck)
            piles = zip(map(_cards_of, deal.members), map(_cards_of, filled.members), strict=True)
            if all(was in (now, (None, "")) for was, now in piles):
                return filled
    return deal


def _range(parts: Sequence[Term]) -> HandRange:
    """Parse each part in its words' place, so that a fault or a reading is in the sentence."""
    combos: set[Combo] = set()
    for part in parts:
        pieces = [each for each in walk(part) if isinstance(each, Text)]
        spelt = "".join(piece.text for piece in pieces)
        sentence, start, end = pieces[0].source.text, pieces[0].span[0], pieces[-1].span[1]
        whole = sentence[:start] + spelt + sentence[end:]
        in_place = Source("question", whole, (start, start + len(spelt)))
        combos |= parse_range(in_place).combos
    return HandRange(frozenset(combos))

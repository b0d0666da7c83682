"""A poker matchup in English, such as "AKs against QQ+" or "my equity against TT+, AQs+".

Such a sentence says what is dealt as much as what is asked, and its hands are ranges, which have a
parser of their own. So it is read here, and not by the grammar.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from deckgui.core.deck import Deck
from deckgui.core.errors import InputError
from deckgui.core.words import counted, quoted
from deckgui.odds.language.text.parse_deal import read_deal
from deckgui.odds.language.text.printing import write_deal
from deckgui.odds.language.text.ranges import ANY_HAND, RANGE_START, parse_range, write_range
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.game import MOST_PLAYERS, find_game
from deckgui.odds.model.piles import PileSpec, Role
from deckgui.odds.model.ranges import HOLE_CARDS, RANK_LETTERS, HandRange
from deckgui.odds.model.term import Source, Text

_NUMBERS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_RANK_NAMES = [*_NUMBERS, "jack", "queen", "king", "ace"]
_LETTERS = dict(zip(_RANK_NAMES, RANK_LETTERS.values(), strict=True)) | {"deuce": "2"}
_RANK = f"({'|'.join(_LETTERS)})"
_CARD = "(?:10|[2-9tjqka])[cdhs♣♦♥♠]"
_RESULTS = {"beat": "win", "win": "win", "lose": "lose", "tie": "tie"}
_SENTENCE = re.compile(
    r"(?:(?:what(?:['’]?s| is| are)|find|calculate) )?(?:the )?"
    r"(?:(?P<my>my (?:equity|odds|chances))(?: with| holding)?"
    r"|(?:equity|odds|chances?|probability)(?: of| for| with| that)?"
    r"|how (?:often |well |much equity )?(?:does|do|will))?"
    r"(?P<first>.*?)(?: (?:do|fare|have|has|equity))? "
    r"(?:(?P<verb>beat|win|lose|tie)(?:s|ing|ning)?(?: against| to| with)?|against|versus|vs?\.?) "
    r"(?P<others>.+?)"
    rf"(?: on (?:an? |the )?(?:(?:flop|board) (?:of )?)?(?P<board>{_CARD}(?:,? ?{_CARD}){{2,4}})"
    r"(?: flop| board)?|(?: all[ -]in)?(?: pre[ -]?flop| before the flop)?)(?: equity| odds)?",
    re.IGNORECASE,
)
_LONGEST = 600
_BETWEEN_RIVALS = re.compile(r" (?:and|against|versus|vs?\.?) ", re.IGNORECASE)
_ANY = r"(?:any|an? (?:random|unknown)|random|unknown)(?: hands?| two(?: cards)?| cards)?"


def _pair(words: re.Match[str]) -> str:
    return 2 * _LETTERS[words[1].lower()]


def _two_ranks(words: re.Match[str]) -> str:
    return _LETTERS[words[1].lower()] + _LETTERS[words[2].lower()]


def _as_range(words: str) -> str:
    """Return a hand's words in the spelling of a range: `pocket tens or better` is `TT+`."""

    def sub(pattern: str, new: str | Callable[[re.Match[str]], str]) -> None:
        nonlocal words
        words = re.sub(rf"\b{pattern}(?!\w)", new, words, flags=re.IGNORECASE)

    words = re.sub("^(?:an? |the )?range of | range$", "", words, flags=re.IGNORECASE)
    sub(f"^{_ANY}$", ANY_HAND)
    sub(f"(?:pocket |(?:a )?pair of )?{_RANK}e?s", _pair)
    sub("(?:any|an?) (?:pocket )?pair", "22+")
    sub(f"{_RANK}[ -]{_RANK}", _two_ranks)
    sub(r"(\w\w) suited", r"\1s")
    sub(r"(\w\w) (?:off[ -]?suit|off)", r"\1o")
    sub(r"(\w+) or better", r"\1+")
    sub(f"({_CARD}) ({_CARD})", r"\1\2")
    return re.sub(" or |^pocket ", lambda word: ", " * (word[0] == " or "), words)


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
    return " ".join(re.findall(_CARD, cards, re.IGNORECASE)).upper()


def read_matchup(text: str) -> Matchup | None:
    """Return the matchup that a sentence is, if it is one. Raise InputError for a bad range."""
    words = " ".join(text.split()).rstrip("?.! ")
    if len(words) > _LONGEST or not (said := _SENTENCE.fullmatch(words)):
        return None
    first = said["first"].strip()
    is_mine = first.lower() in ("i", "me", "my hand") or bool(said["my"] and not first)
    sides = [] if is_mine else [first]
    for rival in _BETWEEN_RIVALS.split(said["others"]):
        several = re.fullmatch(f"([2-9]|{'|'.join(_NUMBERS)}) {_ANY}", rival.lower())
        count = int(_LETTERS.get(several[1], several[1]).replace("T", "10")) if several else 1
        sides += [ANY_HAND if several else rival] * count
    ranges = list(map(_as_range, sides))
    if not all(re.match(f"{RANGE_START}|{ANY_HAND}$", each, re.IGNORECASE) for each in ranges):
        return None
    if is_mine + len(sides) > MOST_PLAYERS:
        raise InputError(f"A matchup has at most {MOST_PLAYERS} players.")
    hands = [_parsed(each, side, text) for each, side in zip(ranges, sides, strict=True)]
    result = _RESULTS.get((said["verb"] or "").lower(), "")
    return Matchup([*[None] * is_mine, *hands], _spaced(said["board"] or ""), result)


def with_stated_hands(deck: Deck, deal: Deal, question: str) -> Deal:
    """Return the deal with a matchup's hands put in, if it does not say otherwise itself."""
    with suppress(InputError):  # Reading the question will say why.
        if (matchup := read_matchup(question)) and len(matchup.hands) == len(deal.range_holders):
            filled = matchup.put_in(deal, deck)
            piles = zip(map(_cards_of, deal.members), map(_cards_of, filled.members), strict=True)
            if all(was in (now, (None, "")) for was, now in piles):
                return filled
    return deal


def _parsed(hands: str, side: str, text: str) -> HandRange:
    """Parse a range in the place of its words, so that a fault or a reading is in the sentence."""
    start = max(0, text.rfind(side))
    whole = text[:start] + hands + text[start + len(side) :]
    return parse_range(Source("question", whole, (start, start + len(hands))))

"""Telling "have a land on turn 2", which counts every card so far, from "draw a land on turn 2"."""

from collections.abc import Sequence, Set
from dataclasses import replace

from deckgui.core.errors import InputError
from deckgui.odds.language.english.lexicon import Word

# The grammar takes "by" for every card so far, and "on" for the turn's one card.
_SO_FAR, _ONE_CARD, _EITHER = ("by",), ("on",), ("by", "on")
_VERBS = {
    _SO_FAR: "have has having hold holds holding",
    _ONE_CARD: "draw draws drawing drew drawn dealt pick picks picking pull pulls pulling topdeck",
    _EITHER: "get gets getting got see sees seeing seen find finds finding receive receives "
    "receiving take takes taking catch catching obtain obtaining hit hits hitting",
}
_SENSES = {verb: sense for sense, verbs in _VERBS.items() for verb in verbs.split()}
# After one of these, a turn comes before its verb: "on the play, on turn 3 I draw a land".
_BEFORE_A_CLAUSE = {",", ".", ":", "then", "play", "first", "second"}
_THE_DRAW = ["the", "draw"]


def with_turns_settled(words: Sequence[Word], condition_words: Set[str]) -> list[Word]:
    """Return the words with the "on" of each "on turn 2" spelt as its verb would have it.

    A verb before one of the `condition_words`, such as "given", may not be the turn's own.
    """
    return [
        replace(word, spellings=_of_its_verb(words, at, condition_words))
        if word.spellings[0] in ("on", "at") and _starts_a_turn(words[at + 1 : at + 4])
        else word
        for at, word in enumerate(words)
    ]


def _of_its_verb(words: Sequence[Word], at: int, condition_words: Set[str]) -> tuple[str, ...]:
    spellings = [word.spellings[0] for word in words]
    if at == 0 or spellings[at - 1] in _BEFORE_A_CLAUSE or spellings[at - 2 : at] == _THE_DRAW:
        senses = set(filter(None, (_sense(words, each) for each in range(at, len(words)))))
        if len(senses) > 1:
            raise InputError("Say the turn after each part that it is of.", span=words[at].span)
        return senses.pop() if senses else _SO_FAR
    for each in reversed(range(at)):
        if sense := _sense(words, each):
            is_another_clause = not condition_words.isdisjoint(spellings[each:at])
            return _EITHER if is_another_clause and sense != _SO_FAR else sense
    return _SO_FAR


def check_draws_are_placed(words: Sequence[Word]) -> None:
    """Refuse "I draw no aces" with no turn, which may or may not take in the opening hand."""
    spellings = [word.spellings[0] for word in words]
    if "turn" not in spellings and "turns" not in spellings:
        for at, word in enumerate(words):
            is_the_side = spellings[max(0, at - 2) : at] == ["on", "the"]
            if spellings[at] in ("draw", "drawing", "drew", "drawn") and not is_the_side:
                message = 'Say which cards, as "in the hand" or "in the draws".'
                raise InputError(message, span=word.span)


def _sense(words: Sequence[Word], at: int) -> tuple[str, ...] | None:
    before = words[at - 1].spellings[0] if at else ""
    if before == "the" or "kind" in words[at].meanings:  # As in "on the draw".
        return None
    sense = _SENSES.get(words[at].spellings[0].split()[0])
    if sense == _SO_FAR and (before in ("that", "which") or words[at].spellings[0] == "having"):
        is_of_a_card = any("column" in word.meanings for word in words[at + 1 : at + 5])
        return None if is_of_a_card else sense  # As in "a card that has a cost of 2".
    return _EITHER if sense == _ONE_CARD and before in ("have", "has", "having") else sense


def _starts_a_turn(words: Sequence[Word]) -> bool:
    spellings = [word.spellings[0] for word in words]
    is_ordinal = any("ordinal" in word.meanings for word in words[:2])
    return spellings[:1] == ["turn"] or (is_ordinal and "turn" in spellings)

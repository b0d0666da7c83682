"""The words of a poker matchup. Each means some text of a range, as "aces" means AA."""

import re
from collections.abc import Collection

from deckgui.odds.language.english.lexicon import Word
from deckgui.odds.language.text.ranges import RANGE_START
from deckgui.odds.model.ranges import RANK_LETTERS
from deckgui.odds.model.term import Source, Term, Text
from deckgui.odds.words.card_tests import word_for

CARD = "(?:10|[2-9tjqka])[cdhs♣♦♥♠]"
# A dash is kept within a range, such as 55-99, and dropped between words.
_WORD = rf"(?:{RANGE_START} ?[-–] ?(?={RANGE_START}))?[^\s,.?!-]+|,"


def _named() -> dict[str, dict[str, str]]:
    """Return the text that each set word stands for, by its part in the grammar."""
    words = {"or better": {"or_better": "+"}, "suited": {"suiting": "s"}}
    words |= {each: {"suiting": "o"} for each in ("offsuit", "off suit", "off")}
    words |= {"deuce": {"rank": "2"}, "deuces": {"pair": "22"}}
    for rank, letter in RANK_LETTERS.items():
        noun = word_for(rank=rank if rank <= 10 else letter).noun
        words |= {noun.one: {"rank": letter}, noun.many: {"pair": letter * 2}}
        if rank <= 10:
            words[noun.one]["number"] = str(rank)
            words[str(rank)] = {"number": str(rank)}
    return words


_NAMED = _named()


def matchup_words(text: str, grammar_words: Collection[str]) -> list[Word]:
    """Cut a sentence into words, taking any set phrase as one."""
    phrases = (
        re.escape(each).replace(r"\ ", r"[\s-]+")
        for each in (*grammar_words, *_NAMED)
        if " " in each
    )
    words = []
    for found in re.finditer(
        "|".join([*(rf"{each}\b" for each in phrases), _WORD]), text, re.IGNORECASE
    ):
        spelling = " ".join(found[0].lower().replace("’", "'").replace("-", " ").split())
        texts = _NAMED.get(spelling) or _as_written(found[0])
        if not (texts or spelling in grammar_words):
            texts = {"unknown": found[0]}
        source = Source("question", text, found.span())
        meanings: dict[str, Term] = {
            part: Text(each, source=source) for part, each in texts.items()
        }
        words.append(Word(found.span(), (spelling,), meanings))
    return words


def _as_written(word: str) -> dict[str, str]:
    """Return the parts that a word plays just as it is written."""
    patterns = {"range": f"{RANGE_START}.*|(?:{CARD}){{2}}", "card": CARD, "cards": f"(?:{CARD})+"}
    return {
        part: word for part, each in patterns.items() if re.fullmatch(each, word, re.IGNORECASE)
    }

"""Choosing the best of the tokenisers' candidate readings, or asking the user which is right."""

import re
from collections.abc import Sequence
from enum import IntEnum
from itertools import chain

import numpy as np

from deckgui.core.errors import InputError, Reading
from deckgui.core.jobs import Job, Progress
from deckgui.core.words import quoted
from deckgui.files.logs import faces
from deckgui.files.logs.candidates import Candidate, build_candidate
from deckgui.files.logs.counters import USUAL_SIZES
from deckgui.files.logs.inferred_deck import grid_of
from deckgui.files.logs.log import Corrections
from deckgui.files.logs.orders import FEWEST_FOR_A_PATTERN
from deckgui.files.logs.scanning import scan_lines
from deckgui.files.logs.tokenisers import Notation

_MOST_WORDS_IN_A_HEADING = 7
_WORD = re.compile(r"[^\W_]+|[^\x00-\x7f]")
_MOST_SUITS = 6
_NAMES_CHECKED = 100


class _Evidence(IntEnum):
    """How sure it is that a tokeniser has found the cards."""

    FAULTY = 0
    SOUND = 1  # one order, or partial deals: nothing is wrong, but little could have been
    MOSTLY_THE_SAME = 2  # Most orders hold the same cards, and the rest are the program's fault.
    ALL_THE_SAME = 3


def choose_candidate(
    lines: Sequence[str], corrections: Corrections, *, is_truncated: bool
) -> Job[Candidate]:
    """Return the candidate with the best evidence and, of equals, the earliest tokeniser's."""
    best: list[Candidate] = []
    for scans in scan_lines(lines, corrections):
        yield Progress(0)
        tried = (build_candidate(scan, corrections, is_truncated=is_truncated) for scan in scans)
        rivals = _best_of([each for each in tried if each and _has_plausible_cards(each)])
        if rivals and (not best or _beats(rivals[0], best[0])):
            best = rivals
        if best and _is_final(best[0]):
            break
    if not best:
        raise no_cards()
    if len(best) > 1:
        raise _question_between(best[0], best[1])
    if _skips_most_lines(best[0]) and not (corrections.cards or best[0].error):
        width, line = best[0].width, best[0].orders.rows.lines[0]
        message = (
            f"Line {line} has cards, but most lines have numbers or suits that were not read. If "
            "those are the cards, have this line passed over, or print each card in one piece."
        )
        other = Reading(f"--cards {width}", f"They are other text: an order has {width} cards")
        raise InputError(message, "cards", readings=[other])
    return best[0]


def no_cards() -> InputError:
    return InputError("No cards were found in this log.", "split")


def _evidence(candidate: Candidate) -> _Evidence:
    orders = candidate.orders
    if orders.error:
        return _Evidence.MOSTLY_THE_SAME if orders.is_whole else _Evidence.FAULTY
    return _Evidence.ALL_THE_SAME if orders.is_whole and orders.count > 1 else _Evidence.SOUND


def _could_be_a_heading(candidate: Candidate) -> bool:
    """Return whether the orders are only a few words that never change."""
    orders = candidate.orders
    return not orders.error and orders.width <= _MOST_WORDS_IN_A_HEADING and not orders.varies


def _skips_most_lines(candidate: Candidate) -> bool:
    """Return whether a few cards were read, beside more lines that hold numbers or suits."""
    orders, rows = candidate.orders, candidate.orders.rows
    is_shuffled = _evidence(candidate) is _Evidence.ALL_THE_SAME and orders.varies
    if rows.kind_count >= min(USUAL_SIZES) or (is_shuffled and orders.width <= rows.kind_count):
        return False
    may_be_cards = np.array(["#" in text or faces.names_a_suit(text) for text in rows.texts])
    may_be_an_order = np.array(["# # # #" in text for text in rows.texts])
    lines = may_be_cards[rows.text_labels].sum() + may_be_an_order[rows.labels].sum()
    return bool(lines >= max(len(rows.cards), FEWEST_FOR_A_PATTERN))


def _best_of(rivals: Sequence[Candidate]) -> list[Candidate]:
    """Return the best of rival candidates, followed by any as good that differ from it in width."""

    def merit(candidate: Candidate) -> tuple[int, ...]:
        scan, orders = candidate.scan, candidate.orders
        if not scan.tokeniser.notation.is_exact or scan.ambiguous:
            return not scan.moving_words, _evidence(candidate)
        # Of rank first and suit first, the wrong one misses a card, or pairs the wrong halves.
        is_face = np.array([not isinstance(key, str) for key in orders.rows.keys])
        cards = int(is_face[orders.rows.cards].sum())
        varies = not orders.error and orders.varies
        return not scan.moving_words, cards, _evidence(candidate), varies, orders.rows.kind_count

    merits = list(map(merit, rivals))
    best = [each for each, its in zip(rivals, merits, strict=True) if its == max(merits)]
    if not best or best[0].error:
        return best[:1]
    # Lines of unlike lengths are names of several words, and not rows of cards.
    others = (
        each for each in best[1:] if each.scan.ambiguous or not np.ptp(each.orders.rows.lengths)
    )
    return [best[0], *(each for each in others if each.width != best[0].width)]


def _beats(later: Candidate, earlier: Candidate) -> bool:
    """Return whether a less exact tokeniser has the better evidence."""
    new, old = _evidence(later), _evidence(earlier)
    if _skips_most_lines(earlier) and later.notation.is_exact:
        return later.orders.is_whole and later.cards.size > earlier.cards.size
    if new is _Evidence.ALL_THE_SAME:
        is_better = later.orders.varies if _could_be_a_heading(earlier) else new > old
        return is_better and not _could_be_a_heading(later)
    if earlier.notation is Notation.NAMES:
        return new > old
    # Any lines are one sound order of names, and that must not hide a fault.
    return old is _Evidence.FAULTY and new is _Evidence.MOSTLY_THE_SAME


def _is_final(best: Candidate) -> bool:
    """Return whether a candidate is so sure that no later tokeniser need be tried."""
    if _skips_most_lines(best):
        return False
    if best.notation is Notation.PLAYING_CARDS and best.orders.rows.kind_count > 3:
        return True
    if best.notation is Notation.ENCLOSED_NAMES and best.error:
        # One field of each object could still come out even, and hide the fault.
        return best.orders.is_whole and best.orders.count >= FEWEST_FOR_A_PATTERN
    return _evidence(best) is _Evidence.ALL_THE_SAME and not _could_be_a_heading(best)


def _question_between(one: Candidate, other: Candidate) -> InputError:
    """Return the error that asks the user to choose between two equally good candidates.

    Either one reads lines and the other words, or only one of them takes some word for a card.
    """
    fewer, more = sorted((one, other), key=lambda each: each.width)
    few, many = fewer.width, more.width
    if one.scan.tokeniser is not other.scan.tokeniser:
        lines = Reading("--split lines", f"Each line is a card: an order has {few}")
        words = Reading("--split spaces", f"Each word is a card: an order has {many}")
        return InputError("Is a card a whole line, or a word?", "split", readings=[lines, words])
    order = [more.names[card] for card in more.cards[0].tolist()]
    name = next((name for name in order if name not in fewer.names), order[0])
    where = {order[0]: "is always first", order[-1]: "is always last"}.get(name, "never moves")
    card = Reading(f"--cards {many}", f"It is a card that never moves: an order has {many}")
    text = Reading(f"--cards {few}", f"It is other text: an order has {few} cards")
    return InputError(f"{quoted(name)} {where}. Is it a card?", "cards", readings=[card, text])


def _has_plausible_cards(candidate: Candidate) -> bool:
    """Return False if what was taken for one card is a run of cards, or a mere letter."""
    notation, orders, names = candidate.notation, candidate.orders, candidate.names
    if notation.is_exact:
        return True
    if notation is Notation.CHARACTERS:
        # Any text is a run of characters, so they are cards only if each line is an order of them.
        is_by_line = orders.is_whole and orders.width == np.median(orders.rows.lengths)
        is_an_order = orders.count > 1 or orders.width == len(names)
        return bool(is_by_line and is_an_order and max(map(len, names)) <= len("10"))
    are_runs = [_is_several_cards(name) for name in names[:_NAMES_CHECKED]]
    words = [_WORD.findall(name) or [name] for name in names]
    if 2 * sum(are_runs) > len(are_runs) or len({tuple(sorted(each)) for each in words}) == 1:
        return False
    if _evidence(candidate) > _Evidence.SOUND or grid_of(names):
        return True
    common = {word for word in set.intersection(*map(set, words)) if not word.isdigit()}
    words = [[word for word in each if word not in common] or each for each in words]
    if notation is Notation.ENCLOSED_NAMES and all(map(str.isdecimal, chain(*words))):
        # Numbers in brackets are cards only as a suit and a rank.
        suits = {min(map(int, each)) for each in words}
        places = [int(each[0]) - int(words[0][0]) for each in words[: orders.width]]
        is_enumerated = len(places) > 3 and places == list(range(len(places)))
        return set(map(len, words)) == {2} and not is_enumerated and len(suits) <= _MOST_SUITS
    # The words of a name keep their places. Words that come anywhere are cards themselves.
    later = {word for each in words for word in each[1:]}
    return 2 * sum(each[0] in later for each in words) <= len(words)


def _is_several_cards(name: str) -> bool:
    """Return whether the text has too many parts for one card. An object names its parts."""
    fields = name.count(":") + name.count("=")
    is_long = sum(map(name.count, ",;|")) > 3 + fields or name.count(" ") > 9 + 2 * fields
    return is_long or len(name) > faces.LONGEST_CARD or faces.holds_several(name)

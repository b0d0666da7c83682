"""Whether a class wrote in another language, or on another system, than the one chosen."""

from collections import Counter
from collections.abc import Sequence

from deckgui.core.errors import InputError, Reading
from deckgui.core.jobs import Job, Progress
from deckgui.core.words import listed
from deckgui.marking.assignment import CLASSROOM_LOOPS, AnswerKey, Assignment, Fit
from deckgui.marking.runs import Run
from deckgui.shuffles.methods import METHODS
from deckgui.shuffles.seeded import NO_SHUFFLE


def _title(method: str) -> str:
    # Beside the other systems, "Classroom C" does not say which it is.
    return "Classroom C on Linux" if method == "c-glibc" else METHODS[method].title


def _methods_used(
    students: Sequence[Sequence[Run]], assignment: Assignment, key: AnswerKey
) -> Job[Counter[str]]:
    """Count the students by the method that their outputs show, where they show one."""
    asked = assignment.methods[0]
    seeds = [seed for seed in assignment.seeds if seed != NO_SHUFFLE]
    every = list(dict.fromkeys([asked, *CLASSROOM_LOOPS, *(m for m in METHODS if m != "none")]))
    used: Counter[str] = Counter()
    left = students
    for methods, fit in (
        (every, Fit.EXACT),
        ([asked], Fit.WITH_A_MISTAKE),
        (CLASSROOM_LOOPS if asked in CLASSROOM_LOOPS else (), Fit.WITH_A_MISTAKE),
    ):
        unplaced = []
        for runs in left:
            yield Progress(0)
            for run in runs:
                if found := (yield from key.first_fit(run, methods, seeds, fit)):
                    used[found[0]] += 1
                    break
            else:
                unplaced.append(runs)
        left = unplaced
        if 2 * used[asked] >= len(students):  # No other method can outnumber it now.
            break
    return used


def _with_counts(methods: Sequence[str], used: Counter[str]) -> str:
    return listed([f"{_title(method)} ({used[method]:,})" for method in methods])


def _accepting(methods: Sequence[str]) -> Reading:
    titles = listed([_title(method) for method in methods])
    meaning = f"Accept {titles} alike" if len(methods) > 1 else f"Only {titles} is right"
    return Reading(f"--accept {','.join(methods)}", meaning)


def check_method(
    students: Sequence[Sequence[Run]], assignment: Assignment, key: AnswerKey
) -> Job[Reading | None]:
    """Ask which method is meant if more students used others than the one chosen.

    Where only a few wrote the same loop elsewhere, return the option that would accept them too.
    """
    if assignment.is_settled:
        return None
    asked = assignment.methods[0]
    used = yield from _methods_used(students, assignment, key)
    as_asked = used.pop(asked, 0)
    others = [method for method, _ in used.most_common()]
    loops = [method for method in others if {asked, method} <= {*CLASSROOM_LOOPS}]
    # One student's other method is that student's mistake, unless there is nobody else.
    is_plain = used.total() > 1 or (len(students) == 1 and loops and not assignment.is_chosen)
    if not is_plain or used.total() <= as_asked:
        if not loops:
            return None
        meaning = f"Also accept the students who used {_with_counts(loops, used)}"
        return Reading(_accepting([asked, *loops]), meaning)
    likeliest = others[0]
    # With a smaller share of the class, --method would bring this question again.
    flag = "--method" if 2 * used[likeliest] >= used.total() + as_asked else "--accept"
    readings = [Reading(f"{flag} {likeliest}", f"Mark by {_title(likeliest)}")]
    if as_asked or len(others) > 1:
        readings.append(_accepting([asked, *others] if as_asked else others))
    found = f"More students used {_with_counts(others, used)} than {_title(asked)} ({as_asked:,})"
    if len(students) == 1:
        found = f"This student used {_title(likeliest)}, not {_title(asked)}"
    raise InputError(
        f"{found}. Which counts as right?", "method", readings=[*readings, _accepting([asked])]
    )

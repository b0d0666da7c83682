"""How long a job has yet to run, from how fast it has gone."""

import time
from collections.abc import Callable

from deckgui.core.words import counted

# A shorter run is over before its time left is worth reading.
_LONG_RUN_SECONDS = 10
# A run starts unevenly, so it is timed only after this long, and then for as long again.
_SETTLING_SECONDS = 0.75
# Each unit serves until the next would show two or more.
_UNITS = (("day", 86_400), ("hour", 3600), ("minute", 60))


class TimeLeft:
    """An estimate of the time that one run has left. Make it as the run starts."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._began = clock()
        self._since: tuple[float, float] | None = None

    def words(self, fraction: float) -> str:
        """Return words such as `about 3 minutes left`; none while unknown, or for a short run."""
        elapsed = self._clock() - self._began
        if elapsed < _SETTLING_SECONDS:
            return ""
        if self._since is None or fraction < self._since[1]:  # A job may have several stages.
            self._since = elapsed, fraction
        timed = elapsed - self._since[0]
        done = fraction - self._since[1]
        if timed < _SETTLING_SECONDS or done <= 0:
            return ""
        left = (1 - fraction) * timed / done
        return f"about {_duration(left)} left" if elapsed + left > _LONG_RUN_SECONDS else ""


def _duration(seconds: float) -> str:
    for unit, length in _UNITS:
        if seconds >= 2 * length:
            return counted(round(seconds / length), unit)
    return counted(max(1, round(seconds)), "second")

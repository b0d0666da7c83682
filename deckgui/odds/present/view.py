"""Whether a number's chances are shown one by one, or added up from one end."""

from enum import Enum

import numpy as np

from deckgui.core.arrays import Array


class View(Enum):
    EXACTLY = "exactly"
    AT_LEAST = "at least"
    AT_MOST = "at most"

    def running(self, amounts: Array) -> Array:
        """Return the amounts of ascending outcomes as this view shows them."""
        if self is View.EXACTLY:
            return amounts
        return np.cumsum(amounts) if self is View.AT_MOST else np.cumsum(amounts[::-1])[::-1]

"""How much work an exact count may take."""

from dataclasses import dataclass

# Work is counted, not timed, so that a question is exact on every machine or on none.
# A unit is about a nanosecond on the machine named in docs/dev/performance.md.
BUDGET = 1_200_000_000
# One step holds all its rows in memory, and cannot be cancelled halfway.
STEP_BUDGET = 90_000_000
# What one array operation costs, however short its arrays.
CALL_COST = 12_000


class OverBudget(Exception):
    """The exact answer would cost too much."""


class Endless(OverBudget):
    """There is no end to the deals to count."""


@dataclass
class Budget:
    """The units of work that are left. Spending past them raises OverBudget."""

    left: int = BUDGET

    def spend(self, units: float) -> None:
        self.left -= int(units)
        if self.left < 0:
            raise OverBudget

    def spend_on_one_step(self, units: float) -> None:
        if units > STEP_BUDGET:
            raise OverBudget
        self.spend(units)

"""A pass of a swap loop. Each turn is three steps, as in a debugger: i, then j, then the swap."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from deckgui.core.arrays import Array
from deckgui.shuffles import moves
from deckgui.shuffles.methods import Method
from deckgui.shuffles.steps.frames import Frame, Namer, Row
from deckgui.shuffles.steps.listings import RAW_NUMBER_FORMATS, LineRole, listing_of

_ROLES = (LineRole.LOOP, LineRole.DRAW, LineRole.MOVE)


@dataclass(frozen=True, eq=False)
class RawDraws:
    """A pass's raw numbers. Draw k took those from `ends[k]` to `ends[k + 1]`, keeping the last."""

    numbers: Array
    ends: Array

    def of(self, draw: int) -> list[int]:
        numbers: list[int] = self.numbers[self.ends[draw] : self.ends[draw + 1]].tolist()
        return numbers


@dataclass(frozen=True, kw_only=True)
class _DrawnIndex:
    """How an index was drawn. `working` is arithmetic that gives it."""

    raw_name: str
    call: str
    raws: Sequence[int]
    working: str
    span: range
    role: LineRole = LineRole.DRAW

    @property
    def values(self) -> dict[str, str]:
        return {self.call: str(self.raws[-1])} if self.call else {}

    @property
    def written(self) -> list[str]:
        rejected = "".join(f"{raw} (rejected), " for raw in self.raws[:-1])
        return [f"{self.raw_name}={rejected}{self.raws[-1]}"] if self.raws else []

    def describe(self, index: str, value: int) -> str:
        sums = " = ".join(dict.fromkeys((index, self.working, str(value))))
        rejected = ", ".join(map(str, self.raws[:-1]))
        if self.raws and not self.call:
            sums += f", where {self.raws[-1]} is the random number"
        return f"{sums}, after rejecting {rejected}" if rejected else sums


class SwapPass:
    """A `Pass` with three steps for each swap."""

    def __init__(
        self,
        method: Method,
        before: Array,
        draws: Array,
        raw_draws: RawDraws,
        bounds: Sequence[int],
    ) -> None:
        assert method.move.swaps
        self._move = method.move
        self._listing = listing_of(method)
        self._raw = RAW_NUMBER_FORMATS[method.numbers.start]
        self._before = before
        self._draws = draws[:, 0]
        self._raw_draws = raw_draws
        self._bounds = bounds
        self._places, self._partners = method.move.swaps(len(before), draws)
        self.steps = len(_ROLES) * len(self._places)

    def frame(self, step: int, name: Namer) -> Frame:
        turn, phase = divmod(step, len(_ROLES))
        role = _ROLES[phase]
        done = turn + (role is LineRole.MOVE)
        order = moves.swap(self._before[:, None], self._places[:done], self._partners[:done])[:, 0]
        i = self._places[turn]
        j = int(self._partners[turn, 0])
        first = self._listing.first_index
        choice = self._choice_of_j(turn)
        values = {
            "n": str(len(order)),
            "i": str(i + first),
            **choice.values,
            "j": str(j + first),
            "deck[i]": name(order[i]),
            "deck[j]": name(order[j]),
        }
        pointers = {i: "i = j"} if i == j else {i: "i", j: "j"}
        if role is LineRole.LOOP:
            values |= dict.fromkeys((*choice.values, "j", "deck[j]"), "")
            pointers = {i: "i"}
            says = f"i is {i + first}. j will be from {choice.span[0] + first} to "
            says += f"{choice.span[-1] + first}."
            if drawn := self._choice_of_i():
                values |= drawn.values
                says = drawn.describe("i", i)
        elif role is LineRole.DRAW:
            role = choice.role
            says = choice.describe("j", j + first)
        elif i == j:
            says = f"{name(order[i])} swaps with itself, and stays."
        else:
            says = f"{name(order[j])} and {name(order[i])} change places."
        return Frame(
            rows=(Row(order),),
            says=says,
            lines=self._listing.lines_of(role),
            values=values,
            pointers=pointers,
            span=choice.span,
        )

    def written(self, name: Namer) -> Iterator[str]:
        cards = self._before.tolist()
        first = self._listing.first_index
        drawn = self._choice_of_i()
        for turn, (i, j) in enumerate(
            zip(self._places, self._partners[:, 0].tolist(), strict=True)
        ):
            yield "  ".join(
                [
                    *(drawn.written if drawn else ()),
                    f"i={i + first}",
                    *self._choice_of_j(turn).written,
                    f"j={j + first}",
                    f"swap {name(cards[i])} and {name(cards[j])}",
                ]
            )
            cards[i], cards[j] = cards[j], cards[i]

    def _choice(self, draw: int, offset: int = 0) -> _DrawnIndex:
        bound = self._bounds[draw]
        raws = self._raw_draws.of(draw)
        working = self._raw.working(raws[-1], bound)
        added = offset + self._listing.first_index
        return _DrawnIndex(
            raw_name=self._raw.name.format(bits=bound.bit_length()),
            call=self._raw.call,
            raws=raws,
            working=f"{added} + ({working})" if added else working,
            span=range(offset, offset + bound),
        )

    def _choice_of_i(self) -> _DrawnIndex | None:
        return self._choice(0) if self._move is moves.RANDOM_SWAP else None

    def _choice_of_j(self, turn: int) -> _DrawnIndex:
        if self._move is moves.FISHER_YATES_PAIRED:
            return self._paired_choice(turn)
        draw = turn + (self._move is moves.RANDOM_SWAP)
        return self._choice(draw, offset=int(self._partners[turn, 0] - self._draws[draw]))

    def _paired_choice(self, turn: int) -> _DrawnIndex:
        i = self._places[turn]
        lone = 1 - len(self._before) % 2
        draw, is_second = divmod(turn + lone, 2)
        drawn = replace(self._choice(draw), span=range(i + 1))
        if turn < lone:
            return replace(drawn, role=LineRole.LONE_DRAW)
        if is_second:
            working = f"{self._draws[draw]} % {i + 1}"
            return replace(drawn, role=LineRole.SECOND_PARTNER, raws=(), working=working)
        return replace(drawn, working=f"({drawn.working}) / {i + 2}")

"""A rosette for each name, so that a card with no picture can be known at a glance."""

import random
from enum import Enum, auto
from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainterPath, QTransform


class _Form(Enum):
    LEAF = auto()
    KITE = auto()
    DROP = auto()
    SAIL = auto()
    ARROWHEAD = auto()


_PLAIN_FORMS = (_Form.LEAF, _Form.KITE, _Form.DROP)


def _petal(form: _Form, start: float, end: float, half: float) -> QPainterPath:
    """Return a petal that points up from the origin, between two distances from it."""
    path = QPainterPath(QPointF(0, -start))
    waist = -(start + 0.55 * (end - start))
    if form is _Form.LEAF:
        path.quadTo(1.9 * half, waist, 0, -end)
        path.quadTo(-1.9 * half, waist, 0, -start)
    elif form is _Form.KITE:
        for x, y in ((half, waist), (0, -end), (-half, waist)):
            path.lineTo(x, y)
    elif form is _Form.DROP:
        path.cubicTo(1.5 * half, waist, 1.2 * half, -end, 0, -end)
        path.cubicTo(-1.2 * half, -end, -1.5 * half, waist, 0, -start)
    elif form is _Form.SAIL:
        path.cubicTo(2.2 * half, waist * 0.7, 1.8 * half, -end * 0.9, -half / 2, -end)
        path.quadTo(0.5 * half, waist, 0, -start)
    else:
        for x, y in ((1.2 * half, -end * 0.92), (0, -end * 0.76), (-1.2 * half, -end * 0.92)):
            path.lineTo(x, y)
    path.closeSubpath()
    return path


def _ring_of(shape: QPainterPath, count: int, *, turn: float = 0) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for place in range(count):
        path.addPath(QTransform().rotate(360 * (place + turn) / count).map(shape))
    return path


@lru_cache(maxsize=512)
def emblem(motif: str) -> tuple[QPainterPath, QPainterPath]:
    """Return a rosette in the unit circle, as a faint layer and a strong one to go over it."""
    chance = random.Random(motif.encode(errors="replace"))
    form = chance.choice(list(_Form))
    # A few sails or arrowheads would look like political insignia.
    count = chance.randint(3 if form in _PLAIN_FORMS else 6, 10)
    half = min(0.3, chance.uniform(1, 1.5) / count)
    hub = chance.uniform(0.14, 0.3)
    strong = _ring_of(_petal(form, hub, 1, half), count)
    strong.addEllipse(QPointF(), 0.62 * hub, 0.62 * hub)
    behind = _petal(chance.choice(_PLAIN_FORMS), hub, chance.uniform(0.66, 0.8), 0.8 * half)
    faint = _ring_of(behind, count, turn=0.5)
    if chance.random() < 0.6:
        bead = QPainterPath()
        bead.addEllipse(QPointF(0, -0.92), 0.06, 0.06)
        strong.addPath(_ring_of(bead, count, turn=0.5))
    return faint, strong

"""Suits as paths, since fonts draw them differently on each system. Each fits a unit square."""

import math
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath, QPolygonF, QTransform

SHAPED_SUITS = 10


def _mirrored(start: float, curves: list[tuple[float, ...]]) -> QPainterPath:
    """Return a shape from the curves of its right half, which start and end on the axis."""
    path = QPainterPath(QPointF(0, start))
    for curve in curves:
        path.cubicTo(*curve)
    path.connectPath(QTransform.fromScale(-1, 1).map(path.toReversed()))
    path.closeSubpath()
    return path


def _stem() -> QPainterPath:
    return _mirrored(0, [(0.02, 0.1, 0.03, 0.38, 0.17, 0.5), (0.1, 0.5, 0.05, 0.5, 0, 0.5)])


def _disc(x: float, y: float, radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QPointF(x, y), radius, radius)
    return path


def _polygon(corners: int, radii: tuple[float, ...], drop: float = 0) -> QPainterPath:
    angles = ((2 * math.pi * i / corners, radii[i % len(radii)]) for i in range(corners))
    path = QPainterPath()
    path.addPolygon(
        QPolygonF([QPointF(r * math.sin(a), drop - r * math.cos(a)) for a, r in angles])
    )
    path.closeSubpath()
    return path


def _rectangle(width: float, height: float) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(QRectF(-width / 2, -height / 2, width, height), 0.05, 0.05)
    return path


@cache
def suit_shape(suit: int) -> tuple[QPainterPath, ...]:
    """Return a suit's parts, to fill in turn. Past the shaped suits it is a number's badge."""
    heart = [(0.08, -0.56, 0.47, -0.53, 0.47, -0.2), (0.47, 0.06, 0.14, 0.22, 0, 0.5)]
    spade = [(0.13, -0.26, 0.44, -0.12, 0.44, 0.11), (0.44, 0.38, 0.09, 0.39, 0, 0.14)]
    diamond = [(0.11, -0.32, 0.25, -0.15, 0.4, 0), (0.25, 0.15, 0.11, 0.32, 0, 0.52)]
    leaves = (_disc(0, -0.27, 0.225), _disc(-0.245, 0.09, 0.225), _disc(0.245, 0.09, 0.225))
    ring = _disc(0, 0, 0.45)
    ring.addPath(_disc(0, 0, 0.22))
    ring.setFillRule(Qt.FillRule.OddEvenFill)
    return {
        1: (*leaves, _disc(0, -0.02, 0.12), _stem()),
        2: (_mirrored(-0.52, list(diamond)),),
        3: (_mirrored(-0.24, list(heart)),),
        4: (_mirrored(-0.5, list(spade)), _stem()),
        5: (_polygon(10, (0.53, 0.22), 0.04),),
        6: (_polygon(3, (0.55,), 0.11),),
        7: (ring,),
        8: (_rectangle(0.74, 0.74),),
        9: (_rectangle(0.9, 0.3), _rectangle(0.3, 0.9)),
        10: (_polygon(6, (0.48,)),),
    }.get(suit, (_disc(0, 0, 0.56),))

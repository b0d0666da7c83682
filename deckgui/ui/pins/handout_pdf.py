"""A handout as a PDF, typeset by QTextDocument. It needs no widget, so a worker can do it."""

import math
from collections.abc import Iterator, Sequence
from html import escape

from PySide6.QtCore import QBuffer, QEventLoop, QLocale, QMarginsF, QRectF, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QImage,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextDocument,
    QTextFormat,
    QTextFrame,
)

from deckgui.core.jobs import Job, Progress
from deckgui.odds.pins.handout import Exercise, Grid, Passage, Style

# Lengths are in tenths of a point, since type comes in whole pixels.
_DOTS_AN_INCH = 720
_MARGIN_MM = 18
_FOOT = 260
# An exercise that is longer than a page still starts on a new one if less than this is left.
_LEAST_ROOM = 700
_CELL_WIDTH = 900
_MOST_COLUMNS = 5
_STYLE_SHEET = """
p, td { color: black; }
p { white-space: pre-wrap; margin: 45px 0 0 0; font-size: 105px; line-height: 110%; }
p.HEADING { font-size: 190px; font-weight: bold; margin-top: 0; }
p.TITLE { font-size: 125px; font-weight: bold; }
p.ASIDE { font-size: 95px; color: #555555; }
p.ANSWER { font-size: 110px; font-weight: bold; margin-top: 70px; }
p.FORMULA { font-size: 100px; font-weight: bold; margin-left: 160px; }
p.DETAIL { font-size: 95px; margin-top: 40px; margin-left: 160px; }
p.plot { margin-top: 70px; line-height: 100%; }
table.exercise { margin-top: 200px; }
table.grid { border-collapse: collapse; margin-top: 70px; }
td.cell { border: 1px solid black; padding: 55px 0; vertical-align: middle; }
td.rule { border-bottom: 1px solid #bbbbbb; padding-top: 128px; }
"""
_RULES = f"<table width='100%' cellspacing=0>{'<tr><td class=rule></td></tr>' * 4}</table>"
_NAME_LINE = f"Name {'_' * 40}      Date {'_' * 16}"
# The territories whose paper is Letter, not A4.
_ON_LETTER = ("US", "CA", "MX", "PH", "CL", "CO", "VE", "PR")


def _paragraph(words: Passage) -> str:
    return f"<p class={words.style.name}>{'<br>'.join(map(escape, words.text.splitlines()))}</p>"


def _tables(grid: Grid, page_width: int) -> Iterator[str]:
    """Yield a grid as HTML. A wide one goes on below, with its first column again."""
    columns = len(grid.rows[0]) - 1
    step = math.ceil(columns / math.ceil(columns / _MOST_COLUMNS))
    cell = f"<td class=cell align=center width={min(_CELL_WIDTH, page_width // (step + 1))}>"
    for start in range(1, columns + 1, step):
        yield "<table class=grid>"
        for row in grid.rows:
            texts = (row[0], *row[start : start + step])
            yield f"<tr>{''.join(f'{cell}{escape(text)}</td>' for text in texts)}</tr>"
        yield "</table>"


def _keep_together(document: QTextDocument, frame: QTextFrame) -> None:
    """Start a frame on a new page if that keeps it whole, and then each frame inside it."""
    # `frame.document()` would make a cycle, and leave the GUI thread to free the document.
    page = document.pageSize().height()

    def break_before(policy: QTextFormat.PageBreakFlag) -> None:
        look = frame.frameFormat()
        look.setPageBreakPolicy(policy)
        frame.setFrameFormat(look)

    def overhang() -> tuple[bool, float]:
        box = document.documentLayout().frameBoundingRect(frame)
        left = page - box.top() % page
        return box.height() > left, left

    is_cut, left = overhang()
    if is_cut:
        break_before(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
        if overhang()[0] and left > _LEAST_ROOM:
            break_before(QTextFormat.PageBreakFlag.PageBreak_Auto)
    for inner in frame.childFrames():
        _keep_together(document, inner)


def _pdf_writer(buffer: QBuffer, title: str) -> QPdfWriter:
    writer = QPdfWriter(buffer)
    is_letter = QLocale.territoryToCode(QLocale().territory()) in _ON_LETTER
    writer.setPageSize(QPageSize.PageSizeId.Letter if is_letter else QPageSize.PageSizeId.A4)
    writer.setPageMargins(QMarginsF(*[_MARGIN_MM] * 4), QPageLayout.Unit.Millimeter)
    writer.setResolution(_DOTS_AN_INCH)
    writer.setTitle(title)
    writer.setCreator("deckgui")
    return writer


def handout_pdf(
    heading: str,
    exercises: Sequence[tuple[Exercise, QImage | None]],
    *,
    has_room_to_write: bool,
    family: str,
) -> Job[bytes]:
    """Return the PDF of these exercises, each with the picture of its plot if it has one."""
    yield Progress(0)
    QEventLoop()  # This gives the thread the event dispatcher that the layout's timers need.
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = _pdf_writer(buffer, heading)
    width, room = writer.width(), writer.height() - _FOOT
    font = QFont(family)
    font.setPixelSize(95)
    document = QTextDocument()
    document.setDefaultFont(font)
    document.setDefaultStyleSheet(_STYLE_SHEET)
    document.setUseDesignMetrics(True)
    document.setDocumentMargin(0)
    document.setPageSize(QSizeF(width, room))

    under = Passage(Style.ASIDE, f"\n{_NAME_LINE}" if has_room_to_write else "With answers")
    html = [_paragraph(Passage(Style.HEADING, heading)), _paragraph(under)]
    for number, (exercise, picture) in enumerate(exercises):
        html.append("<table class=exercise width='100%' cellspacing=0><tr><td>")
        for part in exercise.words:
            html += _tables(part, width) if isinstance(part, Grid) else [_paragraph(part)]
        if picture is not None:
            url = QUrl(f"plot:{number}")
            document.addResource(QTextDocument.ResourceType.ImageResource, url, picture)
            html.append(f"<p class=plot><img src='plot:{number}' width={width - 1}></p>")
        html.append(f"{_RULES * has_room_to_write}</td></tr></table>")
    document.setHtml("".join(html))
    first, *later = document.rootFrame().childFrames()
    for frame in (*first.childFrames(), *later):  # The heading is never left alone.
        _keep_together(document, frame)
        yield Progress(0)

    pages = document.pageCount()
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for page in range(pages):
            yield Progress(page / pages)
            if page:
                writer.newPage()
            painter.save()
            painter.translate(0, -page * room)
            document.drawContents(painter, QRectF(0, page * room, width, room))
            painter.restore()
            painter.setFont(font)
            painter.setPen(QColor("#555555"))
            foot = Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignHCenter
            painter.drawText(QRectF(0, 0, width, writer.height()), foot, f"{page + 1} of {pages}")
    return bytes(buffer.data().data())

"""A handout as a PDF or as pictures of its pages, typeset by QTextDocument in a worker."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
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

from deckgui.core.figures import Chart
from deckgui.core.jobs import Job, Progress
from deckgui.odds.pins.handout import Contents, Exercise, Figure, Grid, Passage, Style
from deckgui.ui.plots.diagrams import diagram_image
from deckgui.ui.theme import LIGHT

# Lengths are in tenths of a point, since type comes in whole pixels.
_DOTS_AN_INCH = 720
_DOTS_A_PIXEL = 3
_MARGIN_MM = 18
_FOOT = 260
# An exercise moves to a new page, to stay whole, only if that leaves less than this blank.
_MOST_LEFT_BLANK = 2000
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


@dataclass(frozen=True)
class Handout:
    """All that is typeset. `plots` has a picture for each chart, by its `id`."""

    heading: str
    contents: Contents
    exercises: Sequence[Exercise]
    plots: Mapping[int, QImage]
    family: str


@dataclass(frozen=True)
class Pictures:
    """A handout's pages, and where each exercise starts and ends, in pages from the top."""

    pages: Sequence[QImage] = ()
    spans: Sequence[tuple[float, float]] = ()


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
    """Start a frame that is cut near its top on a new page, and then each frame inside it."""
    # `frame.document()` would make a cycle, and leave the GUI thread to free the document.
    page = document.pageSize().height()
    box = document.documentLayout().frameBoundingRect(frame)
    if page - box.top() % page < min(box.height(), _MOST_LEFT_BLANK):
        look = frame.frameFormat()
        look.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
        frame.setFrameFormat(look)
    for inner in frame.childFrames():
        _keep_together(document, inner)


def _paper() -> QPageLayout:
    is_letter = QLocale.territoryToCode(QLocale().territory()) in _ON_LETTER
    size = QPageSize(QPageSize.PageSizeId.Letter if is_letter else QPageSize.PageSizeId.A4)
    margins = QMarginsF(*[_MARGIN_MM] * 4)
    return QPageLayout(size, QPageLayout.Orientation.Portrait, margins, QPageLayout.Unit.Millimeter)


class _Pages:
    """A handout that is laid out in pages. It must live and die on one thread."""

    def __init__(self, handout: Handout) -> None:
        QEventLoop()  # This gives the thread the event dispatcher that the layout's timers need.
        self._handout = handout
        self.paper = _paper()
        self.area = self.paper.paintRectPixels(_DOTS_AN_INCH)
        self._room = self.area.height() - _FOOT
        self._font = QFont(handout.family)
        self._font.setPixelSize(95)
        self._document = document = QTextDocument()
        document.setDefaultFont(self._font)
        document.setDefaultStyleSheet(_STYLE_SHEET)
        document.setUseDesignMetrics(True)
        document.setDocumentMargin(0)
        document.setPageSize(QSizeF(self.area.width(), self._room))

    def __len__(self) -> int:
        return self._document.pageCount()

    def lay_out(self, scale: float | None = None) -> Job[None]:
        """Set the pages. For a screen, pictures are first shrunk to its `scale`, to be smooth."""
        handout, document, width = self._handout, self._document, self.area.width()
        is_blank = handout.contents is Contents.QUESTIONS
        under = Passage(Style.ASIDE, f"\n{_NAME_LINE}" if is_blank else "With answers")
        html = [_paragraph(Passage(Style.HEADING, handout.heading)), _paragraph(under)]
        for exercise in handout.exercises:
            yield Progress(0)
            html.append("<table class=exercise width='100%' cellspacing=0><tr><td>")
            for part in exercise.words:
                html += _tables(part, width) if isinstance(part, Grid) else [_paragraph(part)]
            for figure in exercise.response.figures:
                url = f"figure:{len(html)}"
                picture = self._picture(figure)
                if scale:
                    smoothly = Qt.TransformationMode.SmoothTransformation
                    picture = picture.scaledToWidth(math.ceil(scale * width), smoothly)
                document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(url), picture)
                html.append(f"<p class=plot><img src='{url}' width={width - 1}></p>")
            html.append(f"{_RULES * is_blank}</td></tr></table>")
        document.setHtml("".join(html))
        first, *later = document.rootFrame().childFrames()
        for frame in (*first.childFrames(), *later):  # The heading is never left alone.
            _keep_together(document, frame)
            yield Progress(0)

    def _picture(self, figure: Figure) -> QImage:
        if isinstance(figure, Chart):
            return self._handout.plots[id(figure)]
        font = QFont(self._font)
        font.setPixelSize(self._font.pixelSize() // _DOTS_A_PIXEL)
        return diagram_image(figure, font, self.area.width() // _DOTS_A_PIXEL, LIGHT)

    def paint(self, painter: QPainter, page: int) -> None:
        """Paint a page, from the corner of its margins."""
        width, room = self.area.width(), self._room
        painter.save()
        painter.translate(0, -page * room)
        self._document.drawContents(painter, QRectF(0, page * room, width, room))
        painter.restore()
        painter.setFont(self._font)
        painter.setPen(QColor("#555555"))
        foot = Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignHCenter
        painter.drawText(
            QRectF(0, 0, width, self.area.height()), foot, f"{page + 1} of {len(self)}"
        )

    def spans(self) -> list[tuple[float, float]]:
        """Return where each exercise starts and ends, in pages from the top of the first."""
        sheet = self.paper.fullRectPixels(_DOTS_AN_INCH).height()

        def in_pages(y: float) -> float:
            page, down = divmod(y, self._room)
            return page + (self.area.top() + down) / sheet

        layout = self._document.documentLayout()
        # A frame that was moved on to a new page still starts on the old one, unlike its text.
        firsts = [
            (self._document.findBlock(frame.firstPosition()), layout.frameBoundingRect(frame))
            for frame in self._document.rootFrame().childFrames()
        ]
        return [
            (in_pages(layout.blockBoundingRect(block).top()), in_pages(box.bottom() - 1))
            for block, box in firsts
        ]


def handout_pdf(handout: Handout) -> Job[bytes]:
    yield Progress(0)
    pages = _Pages(handout)
    yield from pages.lay_out()
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageLayout(pages.paper)
    writer.setResolution(_DOTS_AN_INCH)
    writer.setTitle(handout.heading)
    writer.setCreator("deckgui")
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for page in range(len(pages)):
            yield Progress(page / len(pages))
            if page:
                writer.newPage()
            pages.paint(painter, page)
    return bytes(buffer.data().data())


def handout_pictures(handout: Handout, width: int) -> Job[Pictures]:
    """Return the pages that the PDF would have, as pictures so many pixels wide."""
    yield Progress(0)
    pages = _Pages(handout)
    sheet = pages.paper.fullRectPixels(_DOTS_AN_INCH)
    scale = width / sheet.width()
    yield from pages.lay_out(scale)
    images = []
    for page in range(len(pages)):
        yield Progress(page / len(pages))
        image = QImage(width, round(scale * sheet.height()), QImage.Format.Format_RGB32)
        image.fill(LIGHT.paper)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.scale(scale, scale)
            painter.translate(pages.area.topLeft())
            pages.paint(painter, page)
        images.append(image)
    return Pictures(images, pages.spans())

"""The Help window, which shows the Markdown pages of `docs/`."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, Qt, QUrl
from PySide6.QtGui import (
    QFontDatabase,
    QImage,
    QKeySequence,
    QResizeEvent,
    QShortcut,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QTextBrowser, QWidget

from deckgui.core.about import manual_page
from deckgui.ui.widgets.controls import button, label
from deckgui.ui.widgets.layouts import column, row

HOME = "README.md"
_MARGIN = 16
_EXTRA_LEADING = QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value


def _table_of_contents() -> dict[Path, str]:
    """Return each page's title: the home page, and then those that its table lists."""
    rows = re.findall(r"(?m)^\| \[(.+?)\]\((.+?)\)", manual_page(HOME).read_text("utf-8"))
    return {manual_page(name): title for title, name in [("Contents", HOME), *rows]}


def _blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    return map(document.findBlockByNumber, range(document.blockCount()))


def _spans(document: QTextDocument) -> Iterator[tuple[QTextCursor, QTextCharFormat]]:
    """Yield a cursor that selects each run of like-formatted text, with that format."""
    for block in _blocks(document):
        for span in block.textFormats():
            cursor = QTextCursor(document)
            cursor.setPosition(block.position() + span.start)
            cursor.setPosition(cursor.position() + span.length, QTextCursor.MoveMode.KeepAnchor)
            yield cursor, QTextCharFormat(span.format)


def _add_anchor(heading: QTextBlock) -> None:
    """Name a heading as GitHub does, so that one link works in both places."""
    anchor = QTextCharFormat()
    anchor.setAnchor(True)
    anchor.setAnchorNames([re.sub(r"[^\w -]", "", heading.text()).lower().replace(" ", "-")])
    cursor = QTextCursor(heading)
    cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
    cursor.mergeCharFormat(anchor)


class PageView(QTextBrowser):
    """A browser that gives Qt's bare Markdown its anchors, spacing and fitted pictures."""

    def __init__(self, ask: Callable[[str, str], None]) -> None:
        super().__init__(openLinks=False)
        self._ask = ask
        self._pictures: dict[str, QImage] = {}
        self.setAccessibleName("Page of the manual")
        self.document().setDocumentMargin(_MARGIN)
        # If it came and went with a picture's height, fitting the picture would never end.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.anchorClicked.connect(self._follow)
        self.sourceChanged.connect(self._finish_page)

    @property
    def page(self) -> Path:
        return Path(self.source().toLocalFile())

    def open(self, page: Path) -> None:
        self.setSource(QUrl.fromLocalFile(page))

    def _follow(self, link: QUrl) -> None:
        if link.scheme() == "ask":
            self._ask(link.path(), link.fragment(QUrl.ComponentFormattingOption.FullyDecoded))
        else:
            self.setSource(self.source().resolved(link))

    def _finish_page(self, source: QUrl) -> None:
        self._pictures = {}
        self._restyle()
        self._fit_pictures()
        self.scrollToAnchor(source.fragment())

    def _restyle(self) -> None:
        edit = QTextCursor(self.document())
        edit.beginEditBlock()  # So that the page is laid out once.
        self._style_spans()
        self._style_blocks()
        self._style_tables()
        edit.endEditBlock()

    def _style_spans(self) -> None:
        fixed_font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        for cursor, style in _spans(self.document()):
            if style.isImageFormat():
                name = style.toImageFormat().name()
                self._pictures[name] = QImage(str(self.page.parent / name))
                continue
            if style.fontFixedPitch():  # Qt gives code a size of its own, which ignores the zoom.
                style.clearProperty(QTextFormat.Property.FontPointSize)
                style.clearProperty(QTextFormat.Property.FontPixelSize)
                style.setFontFamilies(fixed_font.families())
            if style.anchorHref():
                style.setForeground(self.palette().link())
            if style.anchorHref().startswith("ask:"):
                # A click reports only the address, so the question has to be in it.
                link = QUrl(style.anchorHref())
                link.setFragment(cursor.selectedText(), QUrl.ParsingMode.DecodedMode)
                style.setAnchorHref(link.toString())
            cursor.setCharFormat(style)

    def _style_blocks(self) -> None:
        line = self.fontMetrics().height()
        for block in _blocks(self.document()):
            style = block.blockFormat()
            style.setLineHeight(0.2 * line, _EXTRA_LEADING)
            if style.headingLevel():
                style.setTopMargin(1.2 * line)
                style.setBottomMargin(0.4 * line)
                _add_anchor(block)
            elif style.hasProperty(QTextFormat.Property.BlockCodeFence):
                style.setBackground(self.palette().alternateBase())
                style.setNonBreakableLines(False)
                style.setLineHeight(0, _EXTRA_LEADING)  # Or the background would have gaps.
            QTextCursor(block).setBlockFormat(style)

    def _style_tables(self) -> None:
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                style = table.format()
                style.setBorder(1)
                style.setBorderCollapse(True)
                style.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                style.setBorderBrush(self.palette().placeholderText())
                style.setCellSpacing(0)
                style.setCellPadding(5)
                style.setTopMargin(6)
                style.setBottomMargin(10)
                table.setFormat(style)

    def _fit_pictures(self) -> None:
        """Scale each picture to the page's width. Qt's own scaling would leave its text ragged."""
        document, ratio = self.document(), self.devicePixelRatio()
        room = max(1, self.viewport().width() - 2 * _MARGIN - 2)
        for name, picture in self._pictures.items():
            width = round(min(room, picture.width()) * ratio)
            fitted = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
            fitted.setDevicePixelRatio(ratio)
            address = document.baseUrl().resolved(QUrl(name))
            document.addResource(QTextDocument.ResourceType.ImageResource, address, fitted)
        document.markContentsDirty(0, document.characterCount())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_pictures()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._restyle()


class ManualWindow(QDialog):
    """The contents, a page and a search field. Not modal, so that its steps can be followed."""

    def __init__(self, parent: QWidget, ask: Callable[[str, str], None]) -> None:
        """`ask` takes the deal and the question of an example that is clicked."""
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("deckgui manual")
        titles = _table_of_contents()
        self._pages = list(titles)

        self.view = PageView(ask)
        self.view.sourceChanged.connect(self._show_place)
        self.contents = QListWidget()
        self.contents.setAccessibleName("Contents")
        self.contents.addItems(list(titles.values()))
        self.contents.setStyleSheet("QListWidget::item { padding: 3px 8px; }")
        self.contents.setSizeAdjustPolicy(QListWidget.SizeAdjustPolicy.AdjustToContents)
        self.contents.currentRowChanged.connect(self._open_row)

        self.back = button("‹ Back", self.view.backward)
        self.forward = button("Forward ›", self.view.forward)
        self.view.historyChanged.connect(self._show_place)
        self.search = QLineEdit(placeholderText="Find in the manual", clearButtonEnabled=True)
        self.search.setAccessibleName("Find in the manual")
        self.search.returnPressed.connect(self._find_next)
        self.not_found = label(role="muted")
        self.search.textChanged.connect(self.not_found.clear)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)

        bar = row(self.back, self.forward, None, self.not_found, self.search)
        body = row(self.contents, self.view, grow=self.view)
        self.setLayout(column(bar, body, grow=body, margin=8))
        # Over the cards, leaving the toolbar and the odds in sight for the page's examples.
        self.resize(max(680, parent.width() // 2), parent.height() - 120)
        self.move(parent.mapToGlobal(QPoint(0, 70)))

    def _open_row(self, row: int) -> None:
        if row >= 0 and self._pages[row] != self.view.page:
            self.view.open(self._pages[row])

    def _show_place(self) -> None:
        page = self.view.page
        self.contents.setCurrentRow(self._pages.index(page) if page in self._pages else -1)
        self.back.setEnabled(self.view.isBackwardAvailable())
        self.forward.setEnabled(self.view.isForwardAvailable())

    def _find_next(self) -> None:
        """Select the next match, going on through the later pages and round to this one."""
        text = self.search.text().strip()
        if not text or self.view.find(text):
            return
        after = self.contents.currentRow() + 1
        for page in self._pages[after:] + self._pages[:after]:
            content = QTextDocument()
            content.setMarkdown(page.read_text("utf-8"))
            if not content.find(text).isNull():
                self.view.open(page)
                self.view.moveCursor(QTextCursor.MoveOperation.Start)
                self.view.find(text)
                return
        self.not_found.setText("Not found")


def show_manual(parent: QWidget, ask: Callable[[str, str], None], page: str = "") -> None:
    """Bring up the parent's one manual: at this page, or else where it was left."""
    manual = parent.findChild(ManualWindow) or ManualWindow(parent, ask)
    manual.show()
    if page or manual.view.source().isEmpty():
        manual.view.open(manual_page(page or HOME))
    manual.raise_()
    manual.activateWindow()
    manual.view.setFocus()

"""A minimal PDF writer for text and boxes. It uses the standard fonts, so none is embedded."""

import re
import zlib
from collections.abc import Sequence

Colour = tuple[float, float, float]
BLACK: Colour = (0, 0, 0)
_LINE_WIDTH = 0.5
# Their codes in the Symbol font.
_SYMBOLS = {"♣": 0xA7, "♦": 0xA8, "♥": 0xA9, "♠": 0xAA, "≤": 0xA3, "≥": 0xB3, "≠": 0xB9, "−": 0x2D}
_RUNS = re.compile(f"([{''.join(_SYMBOLS)}])")
_FONTS = (
    "/Plain << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >> "
    "/Bold << /Type /Font /Subtype /Type1 /BaseFont /Helvetica-Bold /Encoding /WinAnsiEncoding >> "
    "/Signs << /Type /Font /Subtype /Type1 /BaseFont /Symbol >>"
)


class Page:
    """A page to draw on.

    Positions are in points, rightwards and down from `origin`, which starts at the top left.
    """

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.origin = (0.0, 0.0)
        self.operators = [f"{_LINE_WIDTH} w"]

    def text(
        self,
        x: float,
        baseline: float,
        text: str,
        *,
        size: float,
        bold: bool = False,
        colour: Colour = BLACK,
        squeeze: float = 1,
    ) -> None:
        """Draw a line of text, with its width scaled by `squeeze`.

        A letter that is not Western European comes out as a question mark.
        """
        runs = []
        for run in filter(None, _RUNS.split(text)):
            font = "Signs" if run in _SYMBOLS else "Bold" if bold else "Plain"
            codes = bytes([_SYMBOLS[run]]) if run in _SYMBOLS else run.encode("cp1252", "replace")
            runs.append(f"/{font} {size} Tf <{codes.hex()}> Tj")
        placed = f"{squeeze:.3f} 0 0 1 {self._pdf_point(x, baseline)} Tm"
        self.operators.append(f"BT {_fill_operator(colour)} {placed} {' '.join(runs)} ET")

    def box(
        self, x: float, y: float, width: float, height: float, fill: Colour | None = None
    ) -> None:
        """Draw a rectangle: outlined, or filled if `fill` is given."""
        shape = f"{self._pdf_point(x, y + height)} {width:.2f} {height:.2f} re"
        self.operators.append(f"{_fill_operator(fill)} {shape} f" if fill else f"{shape} S")

    def _pdf_point(self, x: float, y: float) -> str:
        return f"{self.origin[0] + x:.2f} {self.height - self.origin[1] - y:.2f}"


def _fill_operator(colour: Colour) -> str:
    return f"{' '.join(map(str, colour))} rg"


def pdf_bytes(pages: Sequence[Page]) -> bytes:
    """Return a PDF file of these pages.

    Objects 1 and 2 are the catalogue and the list of pages. Each page then takes two.
    """
    numbers = range(3, 3 + 2 * len(pages), 2)
    kids = " ".join(f"{number} 0 R" for number in numbers)
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] >>".encode(),
    ]
    for number, page in zip(numbers, pages, strict=True):
        content = zlib.compress("\n".join(page.operators).encode())
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {page.width} {page.height}] "
            f"/Resources << /Font << {_FONTS} >> >> /Contents {number + 1} 0 R >>".encode(),
            b"<< /Length %d /Filter /FlateDecode >>\nstream\n%b\nendstream"
            % (len(content), content),
        ]
    # The second line tells programs that the file is not text.
    data = bytearray(b"%PDF-1.4\n%\xff\xff\xff\xff\n")
    index = bytearray(b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1))
    for number, body in enumerate(objects, 1):
        index += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    trailer = b"trailer\n<< /Size %d /Root 1 0 R >>\n" % (len(objects) + 1)
    return bytes(data + index + trailer + b"startxref\n%d\n%%%%EOF\n" % len(data))

# One spec for Linux, Windows and macOS. Run it through build.py.
import re
import runpy
import sys
from pathlib import Path

HERE = Path(SPECPATH)
ROOT = HERE.parent
ABOUT = runpy.run_path(str(ROOT / "deckgui/core/about.py"))
sys.path.append(str(HERE))
from elf import only_needed
from notices import write_notices

# pyqtgraph needs QtOpenGL and QtOpenGLWidgets, though nothing here draws with them.
# Without _hashlib, Python uses its own SHAKE, and OpenSSL stays out.
UNUSED_MODULES = """
    tkinter unittest pydoc_data doctest sqlite3 ssl _ssl _hashlib _lzma _bz2 readline curses setuptools
    asyncio xmlrpc ftplib _pydecimal numpy.f2py numpy.fft numpy.polynomial numpy.testing
    matplotlib scipy PIL pytest hypothesis mypy rich pygments lxml endplay tzdata
    pyqtgraph.examples pyqtgraph.opengl pyqtgraph.jupyter pyqtgraph.flowchart
    PySide6.QtNetwork PySide6.QtQml PySide6.QtQuick PySide6.QtDBus PySide6.QtUiTools
""".split()
# To bundle more of Qt, add its notices too: see qt_notices.py.
UNUSED_FILES = re.compile(
    r"plugins/(egldeviceintegrations|generic|tls|networkinformation|xcbglintegrations"
    r"|wayland-graphics-integration-client)/"
    r"|plugins/platforms/(lib)?q(eglfs|linuxfb|minimal|vnc|vkkhr|direct2d)"
    r"|plugins/imageformats/(lib)?q(?!svg)|qgtk3|virtualkeyboard|/translations/|opengl32sw"
    r"|pyqtgraph/icons/peegee|wayland-shell-integration/lib(?!xdg)"
    # Every desktop has these, and its drivers and services expect its own.
    r"|^libstdc\+\+|^libgcc_s|^libdbus"
)

analysis = Analysis(
    [str(ROOT / "deckgui/__main__.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / name), f"deckgui/{name}") for name in ("resources", "docs")],
    # A command's module is imported by its name.
    hiddenimports=[f"deckgui.cli.{file.stem}" for file in (ROOT / "deckgui/cli").glob("[a-z]*.py")],
    excludes=UNUSED_MODULES,
    runtime_hooks=[str(HERE / "ctrl_c_hook.py")],
)


def wanted(entry):
    return not UNUSED_FILES.search(entry[0].replace("\\", "/"))


binaries = list(filter(wanted, analysis.binaries))
datas = list(filter(wanted, analysis.datas))
if sys.platform == "linux":
    binaries, datas = only_needed(binaries, datas, Path(workpath))

archive = PYZ(analysis.pure)
icon = {"win32": HERE / "icons/deckgui.ico", "darwin": HERE / "icons/deckgui.icns"}.get(sys.platform)


def program(name, console):
    options = {"console": console, "icon": icon and str(icon), "exclude_binaries": True}
    return EXE(archive, analysis.scripts, name=name, upx=False, **options)


programs = [program("deckgui", console=sys.platform == "linux")]
if sys.platform == "win32":  # A windowed program there has no stdout.
    programs.append(program("deckgui-console", console=True))

notices = write_notices(Path(workpath) / "licences", [source for _, source, _ in binaries])
datas += [(f"licences/{file.name}", str(file), "DATA") for file in notices]
folder = COLLECT(*programs, binaries, datas, name="deckgui", upx=False)

if sys.platform == "darwin":
    table_type = {
        "CFBundleTypeName": "deckgui table",
        "CFBundleTypeExtensions": ["deckgui"],
        "CFBundleTypeRole": "Editor",
    }
    BUNDLE(
        folder,
        name="deckgui.app",
        icon=str(icon),
        bundle_identifier=ABOUT["APP_ID"],
        version=ABOUT["VERSION"],
        info_plist={
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [table_type],
            "LSMinimumSystemVersion": "14.0",  # That of the pinned Qt.
        },
    )

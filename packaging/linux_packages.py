"""The .deb and the portable .tar.gz, made from the one-folder app."""

import os
import platform
import re
import runpy
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

import elf
from run import ROOT

ABOUT = runpy.run_path(str(ROOT / "deckgui/core/about.py"))
APP_ID, VERSION = ABOUT["APP_ID"], ABOUT["VERSION"]
LINUX = ROOT / "packaging" / "linux"


def _copy(source: Path, target: Path) -> Path:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
    return target


def _validate_appstream(metainfo: Path) -> None:
    """The project has no web site to name, which newer validators count as a fault."""
    command = ["appstreamcli", "validate", "--no-net", "--no-color", str(metainfo)]
    done = subprocess.run(command, capture_output=True, text=True)
    faults = re.findall(r"^[EW]: .*", done.stdout, re.MULTILINE)
    if done.returncode and not (faults and all("url-homepage-missing" in f for f in faults)):
        raise SystemExit(done.stdout + done.stderr)


def _desktop_files(share: Path) -> None:
    """The menu entry, icons, AppStream data and file type, each checked by its own validator."""
    entry, metainfo, mime = (
        _copy(LINUX / f"{APP_ID}.{suffix}", share / folder / f"{APP_ID}.{suffix}")
        for folder, suffix in (
            ("applications", "desktop"),
            ("metainfo", "metainfo.xml"),
            ("mime/packages", "xml"),
        )
    )
    icons = share / "icons/hicolor"
    _copy(ROOT / "resources/icon.svg", icons / f"scalable/apps/{APP_ID}.svg")
    for picture in (ROOT / "packaging/icons").glob("*.png"):
        _copy(picture, icons / f"{picture.stem}x{picture.stem}/apps/{APP_ID}.png")

    subprocess.run(["desktop-file-validate", entry], check=True)
    _validate_appstream(metainfo)
    with tempfile.TemporaryDirectory() as scratch:
        _copy(mime, Path(scratch, "mime/packages", mime.name))
        home = os.environ | {"XDG_DATA_HOME": scratch}
        subprocess.run(["update-mime-database", f"{scratch}/mime"], check=True, env=home)
        if "x-deckgui-table:*.deckgui" not in Path(scratch, "mime/globs").read_text():
            raise SystemExit("The .deckgui file type was not accepted.")


def _dependencies(bundle: Path) -> list[str]:
    """The packages of every library that the bundle needs and does not carry."""
    files = [path for path in bundle.rglob("*") if ".so" in path.name or path.name == "deckgui"]
    binaries = [path for path in files if path.is_file() and not path.is_symlink()]
    outside = set().union(*map(elf.needed_libraries, binaries)) - {path.name for path in files}
    listing = subprocess.run(["/sbin/ldconfig", "-p"], capture_output=True, text=True, check=True)
    places = dict(reversed(re.findall(r"(\S+) \(.*\) => (\S+)", listing.stdout)))
    # Only the Wayland plugins can lack a library here, and Qt then falls back to X11.
    packages = {elf.debian_package(places[name]) for name in outside if name in places}
    # These hold data that the carried libraries read.
    packages |= {"fontconfig-config", "fonts-dejavu-core", "xkb-data"}
    glibc = f"libc6 (>= {elf.oldest_glibc(binaries)})"
    return [glibc, *sorted(name for name in packages if name and name != "libc6")]


def _deb(bundle: Path, share: Path, root: Path) -> Path:
    shutil.copytree(bundle, root / "usr/lib/deckgui", symlinks=True)
    shutil.copytree(share, root / "usr/share")
    (root / "usr/bin").mkdir()
    (root / "usr/bin/deckgui").symlink_to("../lib/deckgui/deckgui")
    notice = "\nThe notices of what deckgui carries are in /usr/lib/deckgui/_internal/licences.\n"
    with _copy(ROOT / "LICENSE", root / "usr/share/doc/deckgui/copyright").open("a") as file:
        file.write(notice)
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    control = {
        "Package": "deckgui",
        "Version": VERSION,
        "Architecture": architecture,
        "Maintainer": "The deckgui maintainers <maintainers@deckgui.invalid>",
        "Installed-Size": sum(path.lstat().st_size for path in root.rglob("*")) // 1024,
        "Depends": ", ".join(_dependencies(bundle)),
        "Section": "education",
        "Priority": "optional",
        "Description": "laboratory for a deck of cards\n"
        " Replay shuffles, deal hands, find exact odds and see a shuffle's bias.",
    }
    (root / "DEBIAN").mkdir()
    (root / "DEBIAN/control").write_text("".join(f"{k}: {v}\n" for k, v in control.items()))
    for path in (root, *root.rglob("*")):
        if not path.is_symlink():
            runs = path.is_dir() or path == root / "usr/lib/deckgui/deckgui"
            path.chmod(0o755 if runs else 0o644)
    deb = bundle.parent / f"deckgui_{VERSION}_{architecture}.deb"
    subprocess.run(
        ["dpkg-deb", "--root-owner-group", "-Zxz", "-z2", "--build", root, deb], check=True
    )
    return deb


def _unowned(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def _tarball(bundle: Path, share: Path) -> Path:
    path = bundle.parent / f"deckgui-{VERSION}-linux-{platform.machine()}.tar.gz"
    parts = {"": bundle, "/share": share, "/add-to-menu.sh": LINUX / "add-to-menu.sh"}
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        for name, source in parts.items():
            archive.add(source, f"deckgui{name}", filter=_unowned)
    return path


def build(bundle: Path, work: Path) -> list[Path]:
    """The .deb is made only where dpkg is."""
    shutil.rmtree(work, ignore_errors=True)
    _desktop_files(work / "share")
    packages = [_tarball(bundle, work / "share")]
    if shutil.which("dpkg-deb"):
        packages.append(_deb(bundle, work / "share", work / "deb"))
    return packages

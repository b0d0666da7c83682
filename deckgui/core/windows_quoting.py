"""Words that reach a program unchanged from cmd, Windows PowerShell and PowerShell 7 alike.

Double quotes are all that the three share, and some characters cannot stand inside them in all
three. Those are written as \\u0022 and the like, and the command is given `--escaped`.
"""

import re

ESCAPED = "--escaped"
_DRIVE = len("C:\\")
_BARE = re.compile(r"--[a-z-]*|\w[\w.:/\\-]*")
_UNSAFE = re.compile(
    r"""["“”„$`%\x00-\x1f]"""
    r"|\A'|(?<==)'"  # It would be taken for a single quote that cmd has left in.
    r"|\\(?=\Z|u[0-9a-f]{4})"
)


def escape(word: str) -> str:
    return _UNSAFE.sub(lambda unsafe: f"\\u{ord(unsafe[0]):04x}", word)


def unescape(word: str) -> str:
    return re.sub(r"\\u([0-9a-f]{4})", lambda code: chr(int(code[1], 16)), word)


def windows_line(program: str, command: str, words: list[str]) -> str:
    """Return a command line that every Windows shell passes on unchanged.

    `program` is a bare name, or a full path in which nothing needs escaping.
    """
    if not _BARE.fullmatch(program):
        # PowerShell would only print a line that starts with a quote, so the drive stays outside.
        program = f'{program[:_DRIVE]}"{program[_DRIVE:]}"'
    escaped = [escape(word) for word in words]
    flag = [] if escaped == words else [ESCAPED]
    quoted = [word if _BARE.fullmatch(word) else f'"{word}"' for word in escaped]
    return " ".join((program, command, *flag, *quoted))

"""The `deckgui` command: the window, or a subcommand that loads no Qt."""

import sys
from argparse import Namespace

from deckgui.cli.main import run


def _open_window(options: Namespace) -> int:
    from deckgui.ui.system_check import check_display

    check_display()
    from deckgui.ui.app import launch

    return launch(options.file, options.self_test, options.screenshot)


def main() -> int:
    return run(sys.argv[1:], _open_window)


if __name__ == "__main__":
    sys.exit(main())

"""The `deckgui` command: the window, or a subcommand that loads no Qt.

Until `main` has taken over Ctrl-C, nothing is imported that Python has not loaded already.
"""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace

_INTERRUPTED = 130  # What a shell reports for a program that SIGINT ended.


def end_at_once_on_ctrl_c() -> None:
    """Make Ctrl-C end the process at once, with no KeyboardInterrupt.

    An import can swallow that or turn it into another error, and it can land while a thread pool's
    lock is held, and hang the pool's shutdown.
    """
    try:
        import signal

        # A shell starts background jobs with SIGINT ignored, and they should stay so.
        if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
            signal.signal(signal.SIGINT, lambda *_: os._exit(_INTERRUPTED))
    except KeyboardInterrupt:
        os._exit(_INTERRUPTED)


def _open_window(options: "Namespace") -> int:
    import gc

    gc.disable()  # The window collects for itself.
    from deckgui.ui.shell.system_check import check_display

    check_display()
    from deckgui.ui.app import launch

    try:
        return launch(options.file, options.self_test, options.screenshot)
    finally:
        end_at_once_on_ctrl_c()  # The window took it over, and is gone.


def main() -> int:
    end_at_once_on_ctrl_c()
    import gc

    # Both shorten the bundle's start: importing makes no garbage, and nothing needs BLAS threads.
    gc.disable()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from deckgui.cli.main import run

    gc.freeze()
    gc.enable()
    return run(sys.argv[1:], _open_window)


if __name__ == "__main__":
    sys.exit(main())

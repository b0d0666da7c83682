"""A lock that the system drops when its process ends, however it ends.

Qt's lock file goes by process numbers, which are used again, so a dead window could pass for live.
"""

import errno
import sys
from pathlib import Path
from typing import BinaryIO

# Any other error means a file system without locks, where the app must still work.
_HELD_BY_ANOTHER = (errno.EACCES, errno.EAGAIN, errno.EDEADLK)

if sys.platform == "win32":
    import msvcrt

    def _lock(file: BinaryIO) -> None:
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
else:
    import fcntl

    def _lock(file: BinaryIO) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def try_lock(path: Path) -> BinaryIO | None:
    """Return the locked file, or None if another holds the lock. Closing the file lets it go."""
    file = path.open("ab")
    try:
        _lock(file)
    except OSError as error:
        if error.errno in _HELD_BY_ANOTHER:
            file.close()
            return None
    return file

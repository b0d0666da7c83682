"""NumPy, imported at its first use: the window lists the methods before it shuffles with one."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np

    from deckgui.core.arrays import Array
else:

    class _NumPy:
        def __getattr__(self, name):
            import numpy

            setattr(self, name, getattr(numpy, name))
            return getattr(numpy, name)

    np = _NumPy()
    Array = object

__all__ = ["Array", "np"]

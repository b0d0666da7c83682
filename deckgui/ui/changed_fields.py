"""Finding what changed between two frozen values."""

from dataclasses import fields
from typing import Any


def changed_fields(old: Any, new: Any) -> frozenset[str]:
    names = (each.name for each in fields(old))
    return frozenset(name for name in names if getattr(old, name) != getattr(new, name))

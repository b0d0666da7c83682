"""Pinned answers."""

from dataclasses import dataclass

from deckgui.odds.request import Request


@dataclass(frozen=True, kw_only=True)
class Pin:
    request: Request
    title: str = ""

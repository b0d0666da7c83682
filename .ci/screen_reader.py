"""Shuffles, deals and reads a card through AT-SPI, as a screen reader does.

Run by .ci/try-bundle, with the system's Python, inside a display and a D-Bus session.
"""

import subprocess
import sys
import time

import pyatspi
from gi.repository import GLib

PATIENCE_SECONDS = 60
# Seed 2019 gives 105 107 310 202 from the top, and they go round the table.
TOP_CARD = "5 of clubs"


def descendants(node):
    """A table of figures may have thousands of cells, and none is wanted here."""
    for child in filter(None, node):
        yield child
        if child.getRole() != pyatspi.ROLE_TABLE:
            yield from descendants(child)


def find(name, role, within=None):
    deadline = time.monotonic() + PATIENCE_SECONDS
    seen = []
    while time.monotonic() < deadline:
        while GLib.MainContext.default().iteration(False):  # It keeps AT-SPI's cache true.
            pass
        seen = []
        try:
            for node in descendants(pyatspi.Registry.getDesktop(0) if within is None else within):
                seen.append(f"{node.getRoleName()}: {node.name}")
                if node.name == name and node.getRole() == role:
                    return node
        except GLib.Error:  # The window changed, or was busy, while it was being read.
            pass
        time.sleep(0.2)
    sys.exit("\n".join([*seen, f"A screen reader finds no {name!r}; it finds the above."]))


def act(node, action):
    actions = node.queryAction()
    actions.doAction([actions.getName(at) for at in range(actions.nActions)].index(action))


def main():
    with subprocess.Popen(sys.argv[1:]) as app:
        try:
            find("Seed", pyatspi.ROLE_TEXT).queryEditableText().setTextContents("2019")
            table = find("The table of cards", pyatspi.ROLE_LIST)
            act(find("Shuffle", pyatspi.ROLE_PUSH_BUTTON), "Press")
            find(f"{TOP_CARD}, card 1 of the deck", pyatspi.ROLE_LIST_ITEM, within=table)
            act(find("Deal", pyatspi.ROLE_PUSH_BUTTON), "Press")
            card = find(f"{TOP_CARD}, hand 1", pyatspi.ROLE_LIST_ITEM, within=table)
            print(f"A screen reader reads: {card.name}")
        finally:
            app.kill()


main()

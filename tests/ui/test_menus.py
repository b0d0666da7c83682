"""The menus list only what can be done."""


def listed(menu):
    """Every item that a person could see, with the titles of submenus."""
    for action in menu.actions():
        if action.isVisible() and not action.isSeparator():
            yield action
            yield from listed(action.menu()) if action.menu() else ()


def test_a_command_is_listed_only_while_it_applies(user):
    def names():
        actions = list(listed(user.window.menuBar()))
        greyed = {each.text().split()[0] for each in actions if not each.isEnabled()}
        assert greyed <= {"&Undo", "&Redo"}
        return {each.text().replace("&", "").partition("\t")[0] for each in actions}

    of_a_deal = {"Gather", "Shuffle again", "Mulligan"}
    assert not names() & {*of_a_deal, "Boards as PBN…", "Pinned answers", "Shuffle lab"}
    user.menu("deal")
    assert "Shuffle again" not in names() and not user.window.summary.again.isVisible()
    user.menu("shuffle")
    user.menu("deal")
    assert of_a_deal <= names() and user.window.summary.again.isVisible()
    user.menu("example_bridge")
    assert "Boards as PBN…" in names() and "Mulligan" not in names()
    user.keys("Ctrl+4")
    assert user.lab.isVisible()

"""The four buttons say what they did."""


def test_each_button_says_what_it_did_until_the_table_changes(user):
    said = user.window.last_move

    def press(name):
        assert not user.bar.buttons[name].icon().isNull()
        user.click(user.bar.buttons[name])
        assert said.isVisible()
        return said.text()

    assert press("shuffle") == "Shuffled 52 cards"
    assert press("deal") == "Dealt 40 cards from the top"
    assert press("sort") == "Sorted each hand"
    assert press("gather") == "Gathered 40 cards"
    user.menu("undo")
    assert not said.text()
    user.play("Bridge")
    assert press("deal") == press("deal") == "Shuffled, and dealt 52 cards"

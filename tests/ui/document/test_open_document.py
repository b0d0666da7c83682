"""The open document and its undo history, with no window."""

from deckgui.ui.document.open_document import Part


def test_a_signal_names_just_what_changed(workspace):
    heard = []
    workspace.document.changed.connect(heard.append)
    workspace.dealer.deal()
    workspace.dealer.hold((0,))
    workspace.dealer.use_shuffle("riffle")
    assert heard == [{Part.HANDS}, {Part.MARKS}, {"method", "odds_method"}]


def test_undo_goes_back_200_steps_and_no_further(workspace):
    document = workspace.document
    workspace.dealer.shuffle()
    first = document.table
    for _ in range(200):
        workspace.dealer.shuffle()
    assert document.history.count() == 200 and document.table != first
    for _ in range(201):
        document.undo()
    assert document.table is first

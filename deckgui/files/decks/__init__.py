"""Reading decks from files and pasted text.

`opening` picks a reader by what the file holds: `workbook`, `spreadsheet`, `xml_decks` or `lists`.
Each returns a `Sheet` of rows, which makes the deck. A reader never guesses: where a file can
mean two things it asks, through `ambiguity`.
"""

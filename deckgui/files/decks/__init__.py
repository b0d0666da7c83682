"""Reading decks from files and pasted text.

`opening` picks a reader by what the file holds: `workbook` (xlsx), `spreadsheet` (CSV and TSV),
`xml_decks` or `lists` (plain text). Each returns a `Sheet` of rows, whose `read` builds the deck.

`columns` and `site_columns` decide what a spreadsheet's columns mean, `cells` parses their values,
and `zones` knows words such as "Sideboard". Where a file can mean two things, the reader asks the
user through `ambiguity`.
"""

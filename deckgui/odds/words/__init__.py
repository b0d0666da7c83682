"""The words of the question language, a family to a file, each with its measure.

`word` defines a `Word` and the `WordCall` that it is bound from, and `vocabulary` gathers them.
Tests and values of one card are in `card_tests` and `card_values`. `blanks`, `varying`, `omaha` and
`subsets` wrap other measures, and `trackers` holds what several families share.

To add a word that reads a pile (`first` is the shortest example, and `runs` has a tracker):

1. Write a function from a `WordCall` to a `Value`: its kind, its expression and its read-back.
2. If no measure serves, subclass `Measure` and give it `reduce`. That is enough for both engines.
   A `tracker` lets the exact count reach larger deals. If order matters, see `minds_order`.
3. List a `Word` in the file's `WORDS`, and a new file in `vocabulary.PILE_WORDS`.
4. Explain it in docs/questions.md.
"""

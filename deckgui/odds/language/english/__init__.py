"""Card English: reading a plain sentence as a question of the formal language.

1. `lexicon` cuts the text into words, and looks up those that the deck and the deal supply.
2. `grammar` parses them by `resources/english.lark`, which gives each meaning of the sentence.
3. `meanings` fits each to the deal, which makes it a formal `Term`. `templates` has its tools.
4. `readings` drops those that do not bind, merges those that agree, and takes one or offers them.

`matchups` reads the sentences that set poker ranges against each other, by a grammar of their own.
Before those, `read_backs` tries the text as one of our own read-backs, cut up by `printed_words`.

`fields` is the way in. It is tried only on text that the formal language refuses.
"""

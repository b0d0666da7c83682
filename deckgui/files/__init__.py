"""Everything that is read from a file or written to one.

`decks` reads deck files, `logs` reads logs of shuffles, `bridge` reads and writes bridge deals, and
`saved` holds saved tables and preferences. `exports` writes CSV and xlsx, `card_text` and
`command_lines` make text to copy, and `formats` lists the suffixes. They share `text` for decoding
and `atomic_write` for saving.
"""

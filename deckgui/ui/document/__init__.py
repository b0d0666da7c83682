"""The open document: its undo history, its file and its recovery copy."""

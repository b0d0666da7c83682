"""The words of the question language, a family to a file, each with its measure."""

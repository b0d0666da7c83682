"""The only parsers and printers of questions and deals. They need no NumPy."""

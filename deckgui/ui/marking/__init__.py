"""The window that marks a class."""

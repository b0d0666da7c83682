"""Answering a request: running both engines, and drawing example deals."""

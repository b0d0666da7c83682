"""Deck lists, shuffle logs, saved tables and exports."""

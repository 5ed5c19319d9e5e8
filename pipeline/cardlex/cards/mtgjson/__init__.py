"""Reads MTGJSON's files, one set at a time."""

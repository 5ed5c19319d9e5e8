"""Forge's two formats: the scripts of today, which are read, and the cards.txt of 2009, also written."""

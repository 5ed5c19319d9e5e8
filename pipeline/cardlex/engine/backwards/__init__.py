"""Runs a grammar backwards: from a sketch of a tree to the words that would give it, likeliest first."""

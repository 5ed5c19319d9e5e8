"""Invents cards by drawing on the grammar, as often in each way as real cards do. See docs/generating.md."""

"""Measuring and trying the grammar."""

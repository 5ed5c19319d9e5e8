"""The first pass: trees to the model.

Each function takes the fields that it knows off a copy of its node's. What is left must be a declared role or
trait, or it is reported. So no word is dropped in silence.
"""

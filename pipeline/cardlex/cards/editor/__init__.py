"""A language server for the card text format. See docs/editor.md."""

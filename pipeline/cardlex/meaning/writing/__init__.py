"""From a meaning to Oracle wording, by the grammar run backwards. docs/writing.md walks through it."""

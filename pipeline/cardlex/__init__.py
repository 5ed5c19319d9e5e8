"""Magic: The Gathering rules text as rows that SQL can ask about."""

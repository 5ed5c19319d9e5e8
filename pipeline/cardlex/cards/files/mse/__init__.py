"""Magic Set Editor's sets, read and written."""

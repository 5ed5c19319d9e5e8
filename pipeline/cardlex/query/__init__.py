"""The database as it is read: searches, one card, and the user's own SQL."""

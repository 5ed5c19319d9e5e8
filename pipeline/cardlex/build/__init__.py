"""The five stages, and what runs them. A stage reads files, writes files, and imports no other stage."""

"""What has no subject of its own: errors, the terminal, files and hashes."""

"""The local server: the dashboard's files, further pages for it, and the search API. See docs/serve.md."""

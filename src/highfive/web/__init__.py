"""The server: the HTTP API, the table pages and the lab."""

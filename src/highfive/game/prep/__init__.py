"""The GM's adventures: keeping them, loading them, and bringing an encounter into play."""

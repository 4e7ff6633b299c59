"""House rules as one page for readers, with dice that they can try."""

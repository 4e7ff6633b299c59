"""A whole campaign as one JSON file, and back."""

"""What each seat sees, and what it may do."""

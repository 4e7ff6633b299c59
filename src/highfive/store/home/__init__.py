"""A folder of campaigns, and who owns it."""

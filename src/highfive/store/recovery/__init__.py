"""Noticing what a crash or a careless copy did to a campaign, and saving what is left."""

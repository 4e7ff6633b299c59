"""What comes with High Five: ready parties and adventures, and what invents more."""

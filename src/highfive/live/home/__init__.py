"""All the campaigns in a folder, as one server holds them."""

"""How the site connects to its database, its broker and its channel layer."""

"""Players' public pages, and following them."""

"""FreeCell on the site."""

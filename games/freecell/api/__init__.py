"""FreeCell in the API."""

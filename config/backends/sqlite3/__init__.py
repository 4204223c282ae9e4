"""The default database. Django finds the backend in `base`."""

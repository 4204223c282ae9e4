"""The API and its schema."""

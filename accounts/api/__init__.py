"""Personal API keys, and what every part of the API shares."""

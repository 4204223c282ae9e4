"""The part of the API that both games share."""

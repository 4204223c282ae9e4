"""The championship and the quest in the API."""

"""The daily championships and the monthly quest."""

"""Demonstration players, who really play their rounds."""

"""Every page with a thousand stored games, then with a million."""

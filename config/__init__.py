"""Settings, routes and the ways to run the site."""

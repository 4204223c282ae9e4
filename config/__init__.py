"""Settings, routes and the ways to run the site."""

import accounts.shared.moved_modules  # noqa: F401

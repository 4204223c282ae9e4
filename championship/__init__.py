"""The daily championships and the monthly quest."""

import accounts.shared.moved_modules  # noqa: F401

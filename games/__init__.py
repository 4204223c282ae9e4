"""Game sessions: what FreeCell and Chevalet share."""

import accounts.shared.moved_modules  # noqa: F401

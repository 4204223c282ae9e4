"""Game sessions: what FreeCell and Chevalet share."""

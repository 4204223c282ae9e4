"""What players write on an evening's wall or at a table, and its moderation."""

"""The whole site in one file. See docs/hosting/backups.md and docs/developing/formats.md."""

"""The whole site in one file. docs/backups.md is the manual, and docs/formats.md the format."""

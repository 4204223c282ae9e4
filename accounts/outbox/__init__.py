"""E-mails are stored by whoever writes them, and sent by the worker."""

"""What every request or socket passes through. `config.asgi` and the settings give the order."""

from config.settings import *  # noqa: F403

ASGI_APPLICATION = "benchmarks.load.asgi.application"

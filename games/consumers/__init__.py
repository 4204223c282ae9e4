"""The site's sockets. docs/developing/formats.md lists their messages."""

from .game import GameConsumer
from .news import NewsConsumer
from .page import PageConsumer

__all__ = ["GameConsumer", "NewsConsumer", "PageConsumer"]

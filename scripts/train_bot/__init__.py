"""Learn the top bot's weights by self-play. See docs/developing/bots.md."""

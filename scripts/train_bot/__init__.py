"""Learn the top bot's weights by self-play: python -m scripts.train_bot. See docs/bots.md."""

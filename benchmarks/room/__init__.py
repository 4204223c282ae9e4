"""A room of duplicate, played over real sockets."""

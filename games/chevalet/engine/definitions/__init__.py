"""Short definitions from the French Wiktionnaire (CC BY-SA 4.0), kept in a file of their own."""

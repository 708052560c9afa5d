"""The page: HTML from the server, and a little JavaScript with no game logic in it."""

"""After the game: replays, reviews and puzzles."""

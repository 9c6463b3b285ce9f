"""After the game: replays, reviews and puzzles, and the queue in which all analysis waits."""

"""Players, their history and ratings, and ways to meet. It knows no HTTP and no SQL."""

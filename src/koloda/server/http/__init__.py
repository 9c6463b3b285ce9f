"""The routes, and the application that serves them."""

"""What is checked or restored on a request's way in."""

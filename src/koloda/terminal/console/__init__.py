"""The console itself: text out, and typed lines in."""

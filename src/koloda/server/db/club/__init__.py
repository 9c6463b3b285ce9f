"""The club in the database. Each function runs inside its caller's transaction."""

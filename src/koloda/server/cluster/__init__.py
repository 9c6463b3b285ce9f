"""Several processes on one PostgreSQL. Nothing else needs to know that there are."""

"""What simulations found, for people: as tables, as CSV and as plots."""

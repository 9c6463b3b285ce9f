"""Games in which some cards were not seen. docs/records.md says how they are written."""

"""Games as cards, and reports as tables, frames and figures. See `koloda.display`."""

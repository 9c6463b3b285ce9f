"""Play in a terminal. It holds no rules, and shows only what a view holds."""

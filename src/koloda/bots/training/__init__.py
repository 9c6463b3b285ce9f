"""How the nets learn. Playing needs none of it."""

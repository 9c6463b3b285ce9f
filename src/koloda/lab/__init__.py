"""Many games at once, for those who study them."""

"""What the two Fool games share."""

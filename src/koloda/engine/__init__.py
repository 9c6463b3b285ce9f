"""What all the games share. `interface` states what the rest of Koloda may use of it."""

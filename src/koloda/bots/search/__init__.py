"""Guess the hidden cards, and play each guess out. It serves any game."""

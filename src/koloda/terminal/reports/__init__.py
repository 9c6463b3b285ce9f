"""The output of the commands that report: replays, reviews, solutions, arenas, simulations."""

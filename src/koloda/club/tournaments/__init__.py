"""An evening of rounds, in games for two. All of it is pure: each change gives a new state."""

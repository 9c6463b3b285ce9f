"""What local and remote play both show: the table, a hand, the moves made, the score, help."""

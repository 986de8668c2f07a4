"""Say which author a passage most resembles, how surely, and why."""

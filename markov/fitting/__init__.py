"""Fit the small files in `markov/fitted`, which all authors share, from a corpus."""

"""Markov models of authors."""

"""Measure attribution on works that were held out of training."""

"""Pretrained transition counts, one file per shipped author."""

"""The author catalogue and word lists."""

"""Make new, fluent quotes from a model."""

"""Pictures, as pure functions from plain values to PNG bytes."""

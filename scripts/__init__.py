"""What the maintainers run from a clone. It is not installed."""

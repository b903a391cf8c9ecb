"""The rules that only the second edition has. Those that merely differ branch on `is_second`."""

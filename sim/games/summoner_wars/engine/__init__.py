"""The rules, as a step machine over one state record."""

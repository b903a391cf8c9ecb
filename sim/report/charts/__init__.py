"""Charts. They are drawn without pyplot, so they need no display."""

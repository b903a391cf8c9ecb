"""The players. `sim` finds them by entry point and never imports this package."""

"""Cards, actions and games in words."""

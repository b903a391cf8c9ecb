"""The players of Eternal."""

"""Fits a policy's weights and its network to its own play."""

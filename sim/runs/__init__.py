"""Carries out studies and experiments, and keeps them in their folders."""

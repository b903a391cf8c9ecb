"""What users' own policies see."""

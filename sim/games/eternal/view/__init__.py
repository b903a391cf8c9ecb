"""What a user's policy sees."""

"""What a policy that a user writes sees of the game (B20)."""

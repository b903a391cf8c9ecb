"""What `learned` is told of Summoner Wars, solo or in a duel."""

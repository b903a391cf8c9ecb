"""Players of Summoner Wars: what the solo heuristic and the duel's have in common."""

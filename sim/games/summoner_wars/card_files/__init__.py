"""Users' own cards, as TOML or as a sheet."""

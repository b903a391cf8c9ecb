"""Users' files: text, TOML, tables and workbooks, and safe writing."""

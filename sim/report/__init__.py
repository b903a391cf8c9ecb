"""Results for people: tables, files and charts."""

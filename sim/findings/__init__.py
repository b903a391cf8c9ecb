"""What a study found, as data: sentences, tables and charts to draw."""

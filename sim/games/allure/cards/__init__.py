"""Cards as data, and the files that hold them."""

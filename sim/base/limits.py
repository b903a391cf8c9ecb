"""How much a file may hold, far above any real one. docs/files.md lists the same numbers."""

MOST_BYTES = 1_000_000
MOST_UNPACKED_BYTES = 10_000_000  # of a workbook
MOST_MODEL_BYTES = 20_000_000  # of a network, unpacked
MOST_STORED_BYTES = 500_000_000  # of a file that Talus wrote itself
MOST_DEPTH = 32  # of lists and tables inside each other
MOST_ENTRIES = 5_000  # of one list or table, and the filled rows of a sheet
MOST_PARTS = 50_000  # values in one TOML or JSON file
MOST_CHARACTERS = 10_000  # of one text or cell
MOST_DIGITS = 30
MOST_COLUMNS = 100
MOST_BLANK_ROWS = 3 * 2**20  # of a workbook; some programs write a sheet's very last row
MOST_MERGED_CELLS = 500_000  # of a workbook, in the rows and columns that are read
MOST_LINE_CHARACTERS = 1_000  # of a line of a deck, and of a key with those above it
MOST_COPIES = 100  # of a card in a deck
MOST_CARDS = 1_000  # in a card file
MOST_NAMED = 100  # files, policies or factions under one key, and factions in all
MOST_ACTIONS = 1_000  # of a position
MOST_STUDIES = 200
MOST_VALUES = 1_000  # of a varied knob

"""Where things are in the row of cells. Every game uses one layout, so players compile once."""

# A game's changing part: these, and then the author's fields.
TURN, SEAT, PROGRESS, VERDICT, LUCK, ROLLS, SHUFFLES, STEPS, USES_OF_LUCK = range(9)
FIELDS = 9
# What a set-up fixes. The rules can only read it.
FIXED = 2048
SEATS, CHANGING, TURN_LIMIT, CARD_COUNT, HIDDEN_COUNT = range(FIXED, FIXED + 5)
MOST_KINDS, MOST_KNOBS, MOST_IN_A_DECK, MOST_HIDDEN = 64, 128, 250, 256
PART_COUNTS = FIXED + 5  # for each kind of action: its parts, and above them a bit for each card
KNOBS = PART_COUNTS + MOST_KINDS
DECKS = KNOBS + MOST_KNOBS  # a pile for each seat, and one of the cards of neither
HIDDEN = DECKS + 3 * (1 + MOST_IN_A_DECK)  # for each: its cell for either seat, and its pool
MOST_GAUGES, MOST_CARDS = 15, 256
GAUGES = HIDDEN + 3 * MOST_HIDDEN  # for each: its cell for either seat
CARDS = GAUGES + 2 * MOST_GAUGES  # for each card its number and its columns; card 0 is no card
# What the rules answer.
MOST_OFFERS, MOST_FEATURES = 512, 32
OFFER_COUNT = CARDS + 3072
FEATURE_COUNT = OFFER_COUNT + 1
ANSWER = OFFER_COUNT + 2
OFFERS = OFFER_COUNT + 3
FEATURES = OFFERS + MOST_OFFERS
CELLS = FEATURES + MOST_FEATURES

WIN, LOSS, DRAW, UNFINISHED = range(1, 5)  # of seat 0
# An action is one word: its kind, and then its parts.
MOST_PARTS, PART_BITS = 3, 15
PART_MASK = (1 << PART_BITS) - 1

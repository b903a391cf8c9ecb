"""Moves cards between zones, and draws from the two decks."""

from enum import auto

from sim.games.eternal.engine.journal import Event, note
from sim.games.eternal.engine.state import EREMOT, NO_CARD, YOU, Card, Game, Outcome, Piece, Zone
from sim.kernel.chance import derive
from sim.kernel.kernels import Codes, kernel


class Purpose(Codes):
    """Each meets the cards in an order of its own, so what you buy hardly moves the Vanguards."""

    DECK = auto()
    ROW = auto()
    VANGUARD = auto()
    EREMOT_DRAW = auto()
    STARTER_UNIT = auto()
    POLICY = auto()


@kernel
def restore(game: Game, piece: Piece) -> None:
    """Changes last until a card leaves play (E26)."""
    design = game.designs[piece.design]
    piece.type, piece.influence, piece.skills = design.type, design.influence, design.skills
    piece.strength, piece.defense = design.strength, design.defense
    piece.dormant = piece.ready = piece.blocks = 0
    piece.is_attacker = piece.is_unblocked = piece.is_old_relic = piece.made_power = False


@kernel
def put(game: Game, card: Card, zone: int) -> None:
    """At the right end, for a card that is in no zone."""
    game.pieces[card].zone = zone
    game.zones[zone][game.sizes[zone]] = card
    game.sizes[zone] += 1


@kernel
def take_out(game: Game, card: Card) -> None:
    piece = game.pieces[card]
    zone, cards = piece.zone, game.zones[piece.zone]
    piece.zone = Zone.NOWHERE
    place = game.sizes[zone] - 1
    while place and cards[place] != card:
        place -= 1
    if zone == Zone.ROW:
        cards[place] = NO_CARD
        return
    game.sizes[zone] -= 1
    for later in range(place, game.sizes[zone]):
        cards[later] = cards[later + 1]
    game.stacked[zone] -= place < game.stacked[zone]
    if zone == Zone.PLAY + game.active and place <= game.sweep_place:
        game.sweep_ability *= place < game.sweep_place
        game.sweep_place -= place < game.sweep_place
    if zone <= Zone.EREMOT_PLAY:
        restore(game, piece)


@kernel
def move(game: Game, card: Card, zone: int) -> None:
    """A token vanishes instead (E4)."""
    take_out(game, card)
    if card < game.rules.first_token:
        put(game, card, zone)


@kernel
def discard(game: Game, card: Card) -> None:
    """Eremot's cards are banished instead (E38)."""
    is_eremots = game.pieces[card].zone == Zone.EREMOT_PLAY
    move(game, card, Zone.BANISHED if is_eremots else Zone.DISCARD)


@kernel
def _top_card(game: Game, zone: int, purpose: int, shuffles: int) -> Card:
    """The card with the lowest key, which is as good as a shuffle."""
    cards = game.zones[zone]
    if game.stacked[zone]:
        return cards[0]
    key = derive(derive(game.luck, purpose), shuffles)
    top, lowest = NO_CARD, 0
    for place in range(game.sizes[zone]):
        order = derive(key, game.origins[cards[place]].luck)
        if not place or order < lowest:
            top, lowest = cards[place], order
    return top


@kernel
def draw(game: Game, count: int) -> None:
    """A shuffle raises Eremot's level, which may end the game at once (E21, E28, E30)."""
    for _ in range(count):
        if not game.sizes[Zone.DECK]:
            if not game.sizes[Zone.DISCARD]:
                return
            for place in range(game.sizes[Zone.DISCARD]):
                put(game, game.zones[Zone.DISCARD][place], Zone.DECK)
            game.sizes[Zone.DISCARD] = 0
            game.shuffles += 1
            game.level += 1
            note(game, Event.SHUFFLE, YOU, NO_CARD, NO_CARD, game.level)
            if game.level >= game.rules.losing_level:
                game.outcome = Outcome.LEVEL_LIMIT
                return
        card = _top_card(game, Zone.DECK, Purpose.DECK, game.shuffles)
        move(game, card, Zone.HAND)
        note(game, Event.DRAW, YOU, card, NO_CARD, 0)


@kernel
def top_of_forge(game: Game, purpose: int) -> Card:
    """An empty forge deck is rebuilt from the banished forge cards, if there are any (E16)."""
    if not game.sizes[Zone.FORGE]:
        for place in range(game.sizes[Zone.BANISHED] - 1, -1, -1):
            card = game.zones[Zone.BANISHED][place]
            if game.origins[card].zone == Zone.FORGE:
                move(game, card, Zone.FORGE)
        if not game.sizes[Zone.FORGE]:
            return NO_CARD
        game.forge_shuffles += 1
        note(game, Event.REBUILD, EREMOT, NO_CARD, NO_CARD, game.sizes[Zone.FORGE])
    return _top_card(game, Zone.FORGE, purpose, game.forge_shuffles)


@kernel
def refill_row(game: Game) -> None:
    """Left gap first (E16, E35)."""
    row = game.zones[Zone.ROW]
    if game.rules.slides_left:
        filled = 0
        for place in range(game.rules.row_size):
            card, row[place] = row[place], NO_CARD
            if card:
                row[filled] = card
                filled += 1
    for place in range(game.rules.row_size):
        card = NO_CARD if row[place] else top_of_forge(game, Purpose.ROW)
        if card:
            take_out(game, card)
            row[place] = card
            game.pieces[card].zone = Zone.ROW

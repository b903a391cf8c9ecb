"""What must hold at every decision of Eternal."""

from sim.games.eternal.engine.state import EREMOT, SLOTS, YOU, Game, Outcome, Zone
from sim.games.eternal.text.narration import take_lines
from sim.games.eternal.text.notation import phrases
from sim.games.eternal.vocabulary import CardType
from sim.kernel.chance import derive
from sim.kernel.kernels import kernel

ZONES = len(Zone)


@kernel
def check_card(game: Game, slot: int, zone: int) -> None:
    piece, is_token = game.pieces[slot], slot >= game.rules.first_token
    if piece.zone != zone:
        raise AssertionError("a zone holds a card that is elsewhere")
    if zone <= Zone.EREMOT_PLAY:
        if (piece.strength > 0) != (piece.type == CardType.UNIT):
            raise AssertionError("just the units in play have strength")
        if piece.is_attacker and zone == Zone.PLAY + game.active:
            raise AssertionError("a unit attacks in its own side's turn")
    else:
        printed = game.designs[piece.design]
        if is_token or piece.strength != printed.strength or piece.skills != printed.skills:
            raise AssertionError("a card out of play is not as printed")
    is_the_forges = zone == Zone.FORGE or zone == Zone.ROW or zone == Zone.EREMOT_PLAY
    if is_the_forges and not is_token and game.origins[slot].zone != Zone.FORGE:
        raise AssertionError("a card has come into the forge")


@kernel
def check_zones(game: Game) -> None:
    """Two sums of the slots' hashes are equal only if each card is listed exactly once."""
    surplus = in_the_row = 0
    for zone in range(1, ZONES):
        for place in range(game.sizes[zone]):
            slot = game.zones[zone][place]
            if slot:
                check_card(game, slot, zone)
                surplus += derive(0, slot) >> 16
                in_the_row += zone == Zone.ROW
    for slot in range(1, SLOTS):
        if slot < game.rules.first_token or game.pieces[slot].zone:
            surplus -= derive(0, slot) >> 16
    if surplus:
        raise AssertionError("a card was lost or doubled")
    if in_the_row != game.rules.row_size and game.sizes[Zone.FORGE]:
        raise AssertionError("the row has a gap that the forge could fill")


@kernel
def check_record(game: Game) -> None:
    check_zones(game)
    rules, you, outcome = game.rules, game.players[YOU], game.outcome
    if game.level != rules.starting_level + game.shuffles:
        raise AssertionError("the level is not that of the shuffles")
    if not (0 <= game.warp_tokens <= rules.warp_tokens and 0 <= you.power <= you.generated):
        raise AssertionError("tokens or power are out of range")
    if (
        (outcome == Outcome.HEALTH) != (you.health <= 0)
        or (outcome == Outcome.WIN) != (game.players[EREMOT].health <= 0 < you.health)
        or (outcome == Outcome.LEVEL_LIMIT) != (game.level >= rules.losing_level)
        or (outcome == Outcome.TURN_LIMIT and game.turn != rules.turn_limit)
    ):
        raise AssertionError("the outcome does not fit the position")
    if not outcome and not game.action_count:
        raise AssertionError("a game needs either an outcome or an action")


def check(table):
    game = table.game
    check_record(game)
    if not game.outcome:
        actions = game.actions[: game.action_count]
        assert len(set(actions)) == len(set(phrases(table))) == len(actions)


def play_checked(driver, index, chance, most_steps=400):
    """The heuristic with one action in five at random, which reaches more than either alone."""
    game = driver.start(index).game
    game.keeps_journal = True
    for step in range(most_steps):
        if game.outcome or step % 3 == index % 3:
            check(driver.table)
        if game.outcome:
            break
        is_random = chance.random() < 0.2
        driver.step(game.actions[chance.randrange(game.action_count)] if is_random else None)
        take_lines(driver.table)

"""The horde pays to be rid of an attached event, where `horde.pays_off` lets it (S29)."""

from sim.games.summoner_wars.abilities.filters import holds
from sim.games.summoner_wars.abilities.prices import price_of, spendable
from sim.games.summoner_wars.abilities.uses import use
from sim.games.summoner_wars.engine.state import HORDE, Card, Game, Pile
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import each_bit


@kernel
def pays_off(game: Game) -> bool:
    """Start on the first event that it can afford, and return whether there was one."""
    return game.rules.pay_offs != 0 and game.size[Pile.ATTACHED] != 0 and _pays_off(game)


@slow_kernel
def _pays_off(game: Game) -> bool:
    for square in each_bit(game.units[HORDE]):
        event = game.top[Pile.ATTACHED]
        for _ in range(game.size[Pile.ATTACHED]):
            if game.pieces[event].host == game.board[square] and _pays_for(game, event):
                return True
            event = game.pieces[event].next
    return False


@kernel
def _pays_for(game: Game, event: Card) -> bool:
    """One try a turn, since a card's way out may fail."""
    piece = game.pieces[event]
    for index in each_bit(game.printed[event].abilities & game.rules.pay_offs & ~piece.used):
        condition = game.rules.mechanisms[index].condition
        can_pay = price_of(game, index, event, HORDE) <= spendable(game, HORDE)
        if can_pay and holds(game, condition, event, piece.host, HORDE):
            use(game, index, event, piece.host, HORDE)
            return True
    return False

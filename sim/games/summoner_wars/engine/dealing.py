"""Starts a game (S1-S3), and deals the unseen cards anew for a policy that wants to look ahead."""

from sim.core.chance import derive
from sim.core.kernels import kernel
from sim.core.primitives import clear_bytes
from sim.games.summoner_wars.engine.actions import Kind, offer_squares
from sim.games.summoner_wars.engine.chance import shuffle
from sim.games.summoner_wars.engine.frames import push
from sim.games.summoner_wars.engine.places import put_on_pile, send, transfer
from sim.games.summoner_wars.engine.state import (
    HORDE,
    NO_CARD,
    PLAYER,
    Game,
    Mark,
    Operation,
    Pile,
    copy_state,
    state_bytes,
)

_DICE = 0
_POLICY = 1


@kernel
def clear_table(game: Game, seed: int, index: int) -> None:
    """Key a new game, with every card nowhere yet."""
    clear_bytes(game, state_bytes(game))
    key = derive(derive(0, seed), index)
    game.dice_key = derive(key, _DICE)
    game.policy_key = derive(key, _POLICY)
    game.action_count = 0
    game.seat = PLAYER
    push(game, Operation.TURN, NO_CARD, NO_CARD, PLAYER)


@kernel
def deal(game: Game, seed: int, index: int) -> None:
    """Set up game `index` of a seed, up to the choice of the summoner's square."""
    clear_table(game, seed, index)
    for card in range(1, game.card_count + 1):
        game.pieces[card].side = HORDE if game.printed[card].owner == HORDE else PLAYER
        put_on_pile(game, card, game.printed[card].starts_in)
    _deal_unseen(game, game.rules.horde_reserve)
    offer_squares(game, Kind.START, game.rules.summoner, game.rules.start_squares, 0)


@kernel
def _deal_unseen(game: Game, reserve: int) -> None:
    """Shuffle the draw piles and set a reserve aside, where there is none yet (S2)."""
    shuffle(game, Pile.DRAW + PLAYER)
    shuffle(game, Pile.DRAW + HORDE)
    card = game.top[Pile.DRAW + HORDE]
    for _ in range(game.size[Pile.DRAW + HORDE]):
        following = game.pieces[card].next
        if game.printed[card].always_in_reserve:
            send(game, card, Pile.RESERVE + HORDE)
        card = following
    fixed = game.size[Pile.RESERVE + HORDE]
    transfer(game, Pile.DRAW + HORDE, Pile.RESERVE + HORDE, reserve - fixed)
    if fixed:
        shuffle(game, Pile.RESERVE + HORDE)


@kernel
def sample(copy: Game, game: Game) -> None:
    """Make `copy` a game that the player could not tell from this one (B20).

    The unseen cards are dealt anew and the dice rekeyed, from the policy's own key alone.
    """
    copy_state(copy, game)
    copy.dice_key = derive(game.policy_key, ~game.decisions)
    own = _set_aside_known(copy, Pile.DRAW + PLAYER)
    early = _set_aside_known(copy, Pile.DRAW + HORDE)
    late = _set_aside_known(copy, Pile.RESERVE + HORDE)
    reserve = copy.size[Pile.RESERVE + HORDE]
    transfer(copy, Pile.RESERVE + HORDE, Pile.DRAW + HORDE, reserve)
    _deal_unseen(copy, reserve)
    transfer(copy, Pile.NOWHERE, Pile.RESERVE + HORDE, late)
    transfer(copy, Pile.NOWHERE, Pile.DRAW + HORDE, early)
    transfer(copy, Pile.NOWHERE, Pile.DRAW + PLAYER, own)


@kernel
def known_on_top(game: Game, pile: int) -> int:
    """How many cards on top of a draw pile the player has seen and put there."""
    card = game.top[pile]
    for known in range(game.size[pile]):
        if not game.pieces[card].marks & Mark.KNOWN:
            return known
        card = game.pieces[card].next
    return game.size[pile]


@kernel
def _set_aside_known(game: Game, pile: int) -> int:
    known = known_on_top(game, pile)
    transfer(game, pile, Pile.NOWHERE, known)
    return known

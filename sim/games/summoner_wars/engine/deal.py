"""Starts a game (S1-S3, S37, D1)."""

from sim.games.summoner_wars.abilities.effects import add_effect, refresh_abilities
from sim.games.summoner_wars.abilities.tables import COUNTER_KINDS
from sim.games.summoner_wars.abilities.vocabulary import Verb
from sim.games.summoner_wars.engine.actions import PASS, Kind, offer, offer_squares
from sim.games.summoner_wars.engine.chance import shuffle
from sim.games.summoner_wars.engine.frames import push
from sim.games.summoner_wars.engine.life import refresh_life
from sim.games.summoner_wars.engine.places import (
    enter_play,
    put_on_pile,
    send,
    summoner_of,
    transfer,
)
from sim.games.summoner_wars.engine.state import (
    HORDE,
    NO_CARD,
    PLAYER,
    Card,
    Game,
    Operation,
    Pile,
    enemy_of,
    is_duel,
    is_second,
    second_bytes,
    state_bytes,
)
from sim.kernel.chance import derive, game_key
from sim.kernel.kernels import kernel, slow_kernel
from sim.kernel.primitives import clear_bytes, copy_bytes, each_bit

_DICE = 0
_POLICY = 1


@kernel
def clear_table(game: Game, seed: int, index: int) -> None:
    """Key a new game, with every card nowhere yet."""
    clear_bytes(game, state_bytes(game))
    if game.rules.counter_kinds:
        clear_bytes(game.counters, (game.card_count + 1) * COUNTER_KINDS)
    if is_second(game):
        clear_bytes(game.second, second_bytes(game))
        for side in range(2):
            game.second.magic[side] = game.rules.second.starting_magic[side]
    key = game_key(seed, index)
    game.dice_key = derive(key, _DICE)
    game.policy_key = derive(key, _POLICY)
    game.action_count = 0
    game.seat = PLAYER
    push(game, Operation.TURN, NO_CARD, NO_CARD, PLAYER)


@kernel
def deal(game: Game, seed: int, index: int) -> None:
    """Set up game `index` of a seed, up to its first choice."""
    clear_table(game, seed, index)
    for card in range(1, game.card_count + 1):
        game.pieces[card].side = HORDE if game.printed[card].owner == HORDE else PLAYER
        put_on_pile(game, card, game.printed[card].starts_in)
    if is_duel(game):
        _deal_duel(game)
    else:
        deal_draw_piles(game, game.rules.horde_reserve)
        if game.size[Pile.NOWHERE] | game.size[Pile.ACTIVE]:
            lay_out(game)
        offer_squares(game, Kind.START, summoner_of(game, PLAYER), game.rules.start_squares, 0)


@kernel
def _deal_duel(game: Game) -> None:
    """The summoners key the luck too, so that a deck meets other shuffles in each pairing."""
    seats = game.rules.first_side, enemy_of(game.rules.first_side)
    for side in seats:
        game.dice_key = derive(game.dice_key, game.printed[summoner_of(game, side)].tag)
        game.policy_key = derive(game.policy_key, game.printed[summoner_of(game, side)].tag)
    for side in seats:
        shuffle(game, Pile.DRAW + side)
    lay_out(game)
    offer(game, PASS)


@slow_kernel
def lay_out(game: Game) -> None:
    """Put the cards that start on the board there, with all that they carry."""
    game.count_stamp += 1
    for card in range(1, game.card_count + 1):
        printed, piece = game.printed[card], game.pieces[card]
        piece.host = printed.starts_with
        if piece.pile == Pile.NOWHERE:
            enter_play(game, card, printed.starts_on, printed.starts_for)
            piece.wounds = printed.starts_wounded
            copy_bytes(game.counters[card], printed.starts_counters, COUNTER_KINDS)
        elif piece.pile == Pile.BENEATH:
            game.pieces[piece.host].cards_beneath += 1
        elif piece.pile == Pile.ATTACHED:
            add_effect(game, attaching_step(game, card), piece.host, card, piece.side, 1)
        elif piece.pile == Pile.ACTIVE:
            refresh_abilities(game, card)
    if game.rules.minds_life:
        refresh_life(game)


@kernel
def attaching_step(game: Game, event: Card) -> int:
    """0 if it begins with none."""
    for index in each_bit(game.printed[event].abilities):
        first = game.rules.mechanisms[index].first_step
        if game.rules.steps[first].verb == Verb.ATTACH:
            return first
    return 0


@kernel
def deal_draw_piles(game: Game, reserve: int) -> None:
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

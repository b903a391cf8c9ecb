"""Deals the unseen cards anew, for a policy that wants to look ahead (B20)."""

from sim.games.summoner_wars.abilities.uses import Stage
from sim.games.summoner_wars.abilities.vocabulary import Zone
from sim.games.summoner_wars.engine.chance import shuffle
from sim.games.summoner_wars.engine.deal import deal_draw_piles
from sim.games.summoner_wars.engine.frames import top_frame
from sim.games.summoner_wars.engine.places import send, transfer
from sim.games.summoner_wars.engine.state import (
    HORDE,
    NO_CARD,
    Game,
    Mark,
    Operation,
    Phase,
    Pile,
    Side,
    copy_state,
    enemy_of,
    is_duel,
    is_second,
)
from sim.kernel.chance import derive
from sim.kernel.kernels import kernel, slow_kernel


@kernel
def determinize_for_decision(copy: Game, game: Game) -> None:
    """Make `copy` a game that the side to decide could not tell from this one.

    The unseen cards are dealt anew and the dice rekeyed, from the policy's own key alone.
    """
    determinize(copy, game, derive(game.policy_key, ~game.decisions))


@slow_kernel
def determinize(copy: Game, game: Game, key: int) -> None:
    """Each key gives another game."""
    copy_state(copy, game)
    copy.seat = game.seat
    copy.dice_key = key
    own = _set_aside_known(copy, Pile.DRAW + game.seat)
    if is_duel(game):
        shuffle(copy, Pile.DRAW + game.seat)
        if is_second(game):
            _deal_hand_and_discards(copy, enemy_of(game.seat))
        else:
            _deal_opponent(copy, enemy_of(game.seat))
    else:
        _deal_solo(copy)
    transfer(copy, Pile.NOWHERE, Pile.DRAW + game.seat, own)


@kernel
def _deal_solo(game: Game) -> None:
    early = _set_aside_known(game, Pile.DRAW + HORDE)
    late = _set_aside_known(game, Pile.RESERVE + HORDE)
    reserve = game.size[Pile.RESERVE + HORDE]
    transfer(game, Pile.RESERVE + HORDE, Pile.DRAW + HORDE, reserve)
    deal_draw_piles(game, reserve)
    transfer(game, Pile.NOWHERE, Pile.RESERVE + HORDE, late)
    transfer(game, Pile.NOWHERE, Pile.DRAW + HORDE, early)


@kernel
def _deal_opponent(game: Game, side: Side) -> None:
    """Mix their draw pile, their hand and the magic that they built."""
    draw = Pile.DRAW + side
    known = _set_aside_known(game, draw)
    hand = 0 if sees_other_hand(game) else game.size[Pile.HAND + side]
    for index in range(game.trigger_count if hand else 0):
        if game.pieces[game.triggers[index].card].pile == Pile.HAND + side:
            game.triggers[index].card = NO_CARD
    transfer(game, Pile.HAND + side, draw, hand)
    magic = game.size[Pile.MAGIC + side]
    for place in range(magic):
        card = game.top[Pile.MAGIC + side]
        is_secret = game.pieces[card].marks & Mark.FACE_DOWN != 0
        game.pieces[card].marks &= ~Mark.FACE_DOWN
        game.listed[place] = NO_CARD if is_secret else card
        send(game, card, draw if is_secret else Pile.NOWHERE)
    shuffle(game, draw)
    for place in range(magic - 1, -1, -1):
        card = game.listed[place] or game.top[draw]
        game.pieces[card].marks |= 0 if game.listed[place] else Mark.FACE_DOWN
        send(game, card, Pile.MAGIC + side)
    transfer(game, draw, Pile.HAND + side, hand)
    transfer(game, Pile.NOWHERE, draw, known)


@kernel
def _deal_hand_and_discards(game: Game, side: Side) -> None:
    """N9. A card of the other deck in their hand was seen to go there."""
    draw, hand, discard = Pile.DRAW + side, Pile.HAND + side, Pile.DISCARD + side
    known, is_shown = _set_aside_known(game, draw), sees_other_hand(game)
    held = discarded = 0
    for card in range(1, game.card_count + 1):
        piece = game.pieces[card]
        is_held = piece.pile == hand and game.printed[card].owner == side and not is_shown
        is_discarded = piece.pile == discard and piece.marks & Mark.FACE_DOWN != 0
        if is_held or is_discarded:
            held, discarded = held + is_held, discarded + is_discarded
            send(game, card, draw)
        if piece.pile == draw:
            piece.marks = 0
    shuffle(game, draw)
    for _ in range(discarded):
        game.pieces[game.top[draw]].marks = Mark.FACE_DOWN
        send(game, game.top[draw], discard)
    transfer(game, draw, hand, held)
    transfer(game, Pile.NOWHERE, draw, known)


@kernel
def sees_other_hand(game: Game) -> bool:
    """While picking a card from it, and while it holds only the walls to be placed."""
    frame = top_frame(game)
    if frame.operation != Operation.SCRIPT or frame.stage != Stage.STEPS:
        return game.phase == Phase.SETUP
    wanted = game.rules.filters[game.rules.steps[frame.cursor].cards]
    return frame.side == game.seat and Zone.ENEMY_HAND in (wanted.zone, wanted.next_zone)


@kernel
def known_on_top(game: Game, pile: int, side: Side) -> int:
    """How many cards on top of a draw pile this side has seen and put there."""
    card = game.top[pile]
    for known in range(game.size[pile]):
        if not game.pieces[card].marks & Mark.KNOWN << side:
            return known
        card = game.pieces[card].next
    return game.size[pile]


@kernel
def _set_aside_known(game: Game, pile: int) -> int:
    known = known_on_top(game, pile, game.seat)
    transfer(game, pile, Pile.NOWHERE, known)
    return known

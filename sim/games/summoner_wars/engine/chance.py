"""Dice and shuffles. Each is keyed by what it is for, so a tweak disturbs few of the others."""

from sim.games.summoner_wars.engine.journal import Note, note
from sim.games.summoner_wars.engine.state import NO_CARD, Card, Die, Game, Mark, is_second
from sim.kernel.chance import derive, uniform_below
from sim.kernel.kernels import kernel

FACES = 6
_SHUFFLE = Die.ABILITY + 1
_SLOT = 0xFF


@kernel
def roll(game: Game, die: int, card: Card) -> int:
    """Roll one die for a card: the next forced face if there is one, otherwise by the key."""
    forced = game.forced[die]
    if forced.used < forced.count:
        face = forced.faces[forced.used]
        forced.used += 1
    else:
        piece = game.pieces[card]
        seat = game.active ^ game.rules.first_side
        moment = die | seat << 2 | game.turn << 3 | (piece.rolls & 0xFFFF) << 32
        piece.rolls += 1
        key = derive(derive(game.dice_key, moment), game.printed[card].tag)
        if is_second(game):
            face = _kind_of_face(game, key)
        else:
            face = (uniform_below(key, FACES) + game.dice_shift) % FACES + 1
    game.dice_rolled += 1
    note(game, Note.ROLLS, card, NO_CARD, face)
    return face


@kernel
def _kind_of_face(game: Game, key: int) -> int:
    """N23: a `Symbols`."""
    up_to = game.rules.second.faces_up_to
    face = uniform_below(key, up_to[4])
    return 1 + (face >= up_to[1]) + (face >= up_to[2]) + (face >= up_to[3])


@kernel
def shuffle(game: Game, pile: int) -> None:
    """Sort a pile by a random key for each card. The old order has no effect on the new one."""
    key = derive(game.dice_key, _SHUFFLE | game.shuffles << 3)
    game.shuffles += 1
    count = game.size[pile]
    card = game.top[pile]
    for index in range(count):
        game.shuffle_keys[index] = derive(key, game.printed[card].tag) & ~_SLOT | card
        game.pieces[card].marks &= ~Mark.KNOWN_TO_ANY
        card = game.pieces[card].next
    # Counting the smaller keys has no branches to mispredict, which beats sorting at this size.
    for index in range(count):
        own_key = game.shuffle_keys[index]
        smaller = 0
        for rival in range(count):
            smaller += 1 if game.shuffle_keys[rival] < own_key else 0
        game.shuffled[smaller] = own_key & _SLOT
    top = NO_CARD
    for index in range(count):
        game.pieces[game.shuffled[index]].next = top
        top = game.shuffled[index]
    game.top[pile] = top

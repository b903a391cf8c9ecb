"""What abilities do."""

from sim.games.eternal.engine.abilities import ability_at, play_card
from sim.games.eternal.engine.journal import Event, note
from sim.games.eternal.engine.state import (
    EREMOT,
    MOST_CARDS,
    MOST_TOKENS,
    NO_CARD,
    YOU,
    Ability,
    Game,
    Outcome,
    Piece,
    Side,
    Use,
    Zone,
)
from sim.games.eternal.engine.zones import (
    Purpose,
    discard,
    draw,
    move,
    put,
    refill_row,
    restore,
    top_of_forge,
)
from sim.games.eternal.vocabulary import CardType, Effect, Target
from sim.kernel.kernels import kernel

MOST_STRENGTH = 9999  # and Defense, so that both fit their fields


@kernel
def check_health(game: Game) -> None:
    """If both fall together you lose (E31)."""
    if game.players[YOU].health <= 0:
        game.outcome = Outcome.HEALTH
    elif game.players[EREMOT].health <= 0:
        game.outcome = Outcome.WIN


@kernel
def perform(game: Game, use: Use) -> None:
    side, card, target = use.side, use.card, use.target
    ability, player = ability_at(game, card, use.index), game.players[use.side]
    effect, amount = ability.effect, ability.amount * use.times
    if ability.per_attacker:
        amount *= _attackers_of(game, 1 - side)
    note(game, Event.EFFECT, side, card, target, use.index)
    note(game, Event.AMOUNT, side, card, NO_CARD, amount)
    note(game, Event.PICK, side, card, NO_CARD, use.number)
    if ability.banishes_this:
        move(game, card, Zone.BANISHED)
    if effect == Effect.POWER:
        player.power += amount
        player.generated += amount
        if amount and not game.pieces[card].made_power:
            game.pieces[card].made_power = True
            player.generators += 1
    elif effect <= Effect.DAMAGE:
        _change_health(game, use, ability, amount)
    elif effect == Effect.DRAW:
        _draw_for(game, side, amount)
    elif effect == Effect.TOKENS:
        _make_tokens(game, side, ability.token, amount)
    elif effect == Effect.REFRESH:
        game.warp_tokens = game.rules.warp_tokens
    elif effect <= Effect.BANISH_ROW:
        move(game, target, Zone.DISCARD if effect == Effect.ACQUIRE else Zone.BANISHED)
        if effect != Effect.VOIDBIND:
            refill_row(game)
    elif effect == Effect.SHOW_INFLUENCE:
        game.pieces[card].influence |= 1 << use.number
    else:
        _touch_all(game, use, ability, amount)


@kernel
def _attackers_of(game: Game, side: Side) -> int:
    count = 0
    for place in range(game.sizes[Zone.PLAY + side]):
        count += game.pieces[game.zones[Zone.PLAY + side][place]].is_attacker
    return count


@kernel
def _change_health(game: Game, use: Use, ability: Ability, amount: int) -> None:
    if ability.effect == Effect.HEALTH:
        game.players[use.side].health += amount
    elif ability.effect == Effect.LOSE_HEALTH:
        game.players[use.side].health -= amount
    elif ability.target == Target.PLAYER:
        game.players[use.number].health -= amount
    else:
        game.players[1 - use.side].health -= amount
        game.players[use.side].health -= amount * (ability.target == Target.BOTH_PLAYERS)
    check_health(game)


@kernel
def _draw_for(game: Game, side: Side, count: int) -> None:
    """Eremot plays from the forge deck instead (E39)."""
    if side == YOU:
        draw(game, count)
        return
    for _ in range(min(count, MOST_CARDS - game.eremot_plays)):
        card = top_of_forge(game, Purpose.EREMOT_DRAW)
        if card:
            game.eremot_plays += 1
            play_card(game, EREMOT, card, Purpose.EREMOT_DRAW)


@kernel
def _make_tokens(game: Game, side: Side, design: int, count: int) -> None:
    for token in range(game.rules.first_token, game.rules.first_token + MOST_TOKENS):
        if not count:
            return
        piece = game.pieces[token]
        if piece.zone == Zone.NOWHERE:
            piece.design = design
            restore(game, piece)
            put(game, token, Zone.PLAY + side)
            count -= 1


@kernel
def _touch_all(game: Game, use: Use, ability: Ability, amount: int) -> None:
    """Right to left, since a destroyed card closes its gap."""
    only = use.card if ability.target == Target.THIS else use.target
    for side in range(2):
        for place in range(game.sizes[Zone.PLAY + side] - 1, -1, -1):
            card = game.zones[Zone.PLAY + side][place]
            piece = game.pieces[card]
            if card == only or is_among(ability, piece, side == use.side):
                note(game, Event.TOUCH, side, card, NO_CARD, 0)
                if not survives(piece, ability, amount):
                    note(game, Event.DESTROYED, side, card, NO_CARD, 0)
                    discard(game, card)


@kernel
def is_among(ability: Ability, piece: Piece, is_own: bool) -> bool:
    """Whether an effect on many units touches this card."""
    if piece.type != CardType.UNIT or piece.strength > ability.up_to:
        return False
    if ability.target == Target.ENEMY_ATTACKERS:
        return piece.is_attacker and not is_own
    return ability.target == Target.ALL_UNITS or (ability.target == Target.OWN_UNITS and is_own)


@kernel
def survives(piece: Piece, ability: Ability, amount: int) -> bool:
    """Change a card in play, and tell whether it stays there (E26, E27)."""
    effect = ability.effect
    if effect == Effect.STRENGTHEN:
        piece.strength = min(piece.strength + amount, MOST_STRENGTH)
    elif effect == Effect.WEAKEN:
        piece.strength = max(piece.strength - amount, 0)
    elif effect == Effect.DEFEND:
        piece.defense = min(piece.defense + amount, MOST_STRENGTH)
    elif effect == Effect.GRANT:
        piece.skills |= ability.skill
    elif effect == Effect.STRIP:
        piece.skills &= ~ability.skill
    else:
        return False
    return piece.strength > 0

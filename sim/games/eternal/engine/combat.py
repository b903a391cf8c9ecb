"""Blocks and hits (E22-E27), and Eremot's four blocking steps (E47-E53)."""

from enum import auto

from sim.games.eternal.engine.abilities import set_off
from sim.games.eternal.engine.actions import Kind, action_of, offer_ranked
from sim.games.eternal.engine.effects import MOST_STRENGTH, check_health
from sim.games.eternal.engine.journal import Event, note
from sim.games.eternal.engine.state import EREMOT, NO_CARD, YOU, Card, Game, Piece, Side, Zone
from sim.games.eternal.engine.zones import discard
from sim.games.eternal.vocabulary import CardType, Skill, Trigger
from sim.kernel.kernels import Codes, kernel


class BlockStep(Codes):
    ENDURANCE = auto()
    DEFENSE = auto()
    REWARDS = auto()
    SURVIVAL = auto()


@kernel
def has(piece: Piece, skill: int) -> bool:
    return bool(piece.skills >> skill & 1)


@kernel
def damage_of(game: Game, piece: Piece) -> int:
    return piece.strength * (game.rules.berserk_multiplier if has(piece, Skill.BERSERK) else 1)


@kernel
def can_block(game: Game, blocker: Piece, attacker: Piece) -> bool:
    """E23, E24, E27."""
    if blocker.type != CardType.UNIT or blocker.is_attacker or not attacker.is_attacker:
        return False
    if has(blocker, Skill.CANT_BLOCK) or has(attacker, Skill.UNBLOCKABLE):
        return False
    if has(attacker, Skill.FLYING) and not has(blocker, Skill.FLYING):
        return False
    is_strong_enough = blocker.strength + blocker.defense >= attacker.strength
    return is_strong_enough and blocker.blocks < game.rules.endurance_blocks


@kernel
def block(game: Game, blocker: Card, attacker: Card) -> None:
    note(game, Event.BLOCK, game.active, blocker, attacker, game.block_step)
    game.blocker = game.attacker = NO_CARD
    discard(game, attacker)
    game.pieces[blocker].blocks += 1
    if not has(game.pieces[blocker], Skill.ENDURANCE):
        discard(game, blocker)


@kernel
def offer_your_blocks(game: Game) -> None:
    """Against one attacker at a time, strongest first. Nothing, once all are settled."""
    game.attacker = NO_CARD
    for place in range(game.sizes[Zone.EREMOT_PLAY]):
        card = game.zones[Zone.EREMOT_PLAY][place]
        piece = game.pieces[card]
        is_open = piece.is_attacker and not piece.is_unblocked
        if is_open and piece.strength > game.pieces[game.attacker].strength:
            game.attacker = card
    if not game.attacker:
        return
    offer_ranked(game, Kind.PASS, 0)
    for place in range(game.sizes[Zone.PLAY]):
        card = game.zones[Zone.PLAY][place]
        if can_block(game, game.pieces[card], game.pieces[game.attacker]):
            offer_ranked(game, action_of(Kind.BLOCK, card, 0, 0), 0)


@kernel
def offer_eremots_blocks(game: Game) -> None:
    """Its weakest blockers in this step, and then the strongest attackers of the one sent (E47)."""
    for step in range(game.block_step, BlockStep.SURVIVAL + 1):
        game.block_step = step
        if step == BlockStep.SURVIVAL and incoming(game, YOU) < game.players[EREMOT].health:
            return
        for place in range(game.sizes[Zone.EREMOT_PLAY]):
            card = game.zones[Zone.EREMOT_PLAY][place]
            blocker = game.pieces[card]
            if game.blocker and card != game.blocker:
                continue
            for other_place in range(game.sizes[Zone.PLAY]):
                other = game.zones[Zone.PLAY][other_place]
                attacker = game.pieces[other]
                if not (_belongs(game, blocker, attacker) and can_block(game, blocker, attacker)):
                    continue
                if game.blocker:
                    offer_ranked(game, action_of(Kind.LOSE, other, 0, 0), attacker.strength)
                else:
                    # One that may block again waits for the step to repeat.
                    place_in_line = blocker.blocks * MOST_STRENGTH + blocker.strength
                    offer_ranked(game, action_of(Kind.SEND, card, 0, 0), -place_in_line)
        if game.action_count:
            return


@kernel
def _belongs(game: Game, blocker: Piece, attacker: Piece) -> bool:
    """To the current step (E48-E51)."""
    if game.block_step == BlockStep.ENDURANCE:
        return has(blocker, Skill.ENDURANCE)
    if game.block_step == BlockStep.DEFENSE:
        return blocker.defense > 0
    return game.block_step == BlockStep.SURVIVAL or rewards_damage(game, attacker)


@kernel
def rewards_damage(game: Game, piece: Piece) -> bool:
    """By its own skills or abilities; a relic's do not count (E50, E52)."""
    has_trigger = game.designs[piece.design].set_off_by[Trigger.THIS_HITS] != 0
    return has_trigger or has(piece, Skill.BERSERK) or has(piece, Skill.LIFESTEAL)


@kernel
def incoming(game: Game, side: Side) -> int:
    """The damage of that side's attackers, if no more are blocked."""
    total = 0
    for place in range(game.sizes[Zone.PLAY + side]):
        piece = game.pieces[game.zones[Zone.PLAY + side][place]]
        total += damage_of(game, piece) * piece.is_attacker
    return total


@kernel
def hit(game: Game, side: Side) -> None:
    """All of that side's attackers together, and then their triggers (E25)."""
    zone, hits = Zone.PLAY + side, 0
    for place in range(game.sizes[zone]):
        card = game.zones[zone][place]
        piece = game.pieces[card]
        if piece.is_attacker:
            hits += 1
            damage = damage_of(game, piece)
            game.players[1 - side].health -= damage
            note(game, Event.HIT, side, card, NO_CARD, damage)
            if has(piece, Skill.LIFESTEAL):
                game.players[side].health += damage
                note(game, Event.LIFESTEAL, side, card, NO_CARD, damage)
            set_off(game, side, card, Trigger.THIS_HITS, 1)
    for place in range(game.sizes[zone] if hits else 0):
        set_off(game, side, game.zones[zone][place], Trigger.UNIT_HITS, hits)
    for place in range(game.sizes[zone] - 1, -1, -1):
        if game.pieces[game.zones[zone][place]].is_attacker:
            discard(game, game.zones[zone][place])
    check_health(game)

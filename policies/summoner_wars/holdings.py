"""The worth of all that is not a unit on the board: the hand, magic, walls and the piles."""

from policies.summoner_wars.mind import Mind
from sim.core.kernels import kernel
from sim.core.primitives import count_bits, each_bit
from sim.games.summoner_wars.abilities.filters import count_matches
from sim.games.summoner_wars.abilities.traits import mechanisms_of, side_total
from sim.games.summoner_wars.abilities.vocabulary import Hook, Rank
from sim.games.summoner_wars.board import BOTTOM_ROW, adjacent
from sim.games.summoner_wars.engine.dealing import known_on_top
from sim.games.summoner_wars.engine.places import life_left
from sim.games.summoner_wars.engine.state import HORDE, NO_CARD, PLAYER, Card, Game, Phase, Pile

_USEFUL_MAGIC = 8
_DEAREST_COMMON = 3


@kernel
def holdings_worth(game: Game, mind: Mind, spent: float) -> float:
    """`spent` rises from 0 to 1 as the last waves enter."""
    scales = mind.scales
    worth = _hand_and_magic(game, mind) / (1.0 + scales.late_holdings * spent)
    for square in each_bit(game.walls[PLAYER]):
        wall = game.pieces[game.board[square]].ground or game.board[square]
        worth += scales.wall + scales.wall_life * life_left(game, wall)
    forward_room = adjacent(game.walls[PLAYER]) & ~game.walls[PLAYER] & ~BOTTOM_ROW
    worth += scales.wall_room * count_bits(forward_room)
    worth += scales.snare * count_bits(game.vines & game.units[HORDE])
    if game.effect_count:
        worth += _chances(game, mind)
    if mind.minds_piles:
        worth += _foresight(game, mind)
    return worth - scales.breach * scales.spare_breach * game.breaches


@kernel
def _hand_and_magic(game: Game, mind: Mind) -> float:
    scales = mind.scales
    magic = game.size[Pile.MAGIC + PLAYER]
    worth = 0.0
    dearest = 0
    bill = game.size[Pile.DRAW + PLAYER]  # about one magic a card
    card = game.top[Pile.HAND + PLAYER]
    for _ in range(game.size[Pile.HAND + PLAYER]):
        worth += mind.opinions[card].in_hand
        worth -= scales.clog if game.size[Pile.DRAW + PLAYER] else 0.0
        dearest = max(dearest, game.printed[card].cost)
        card = game.pieces[card].next
    useful = min(magic, _USEFUL_MAGIC, dearest + bill)
    worth += scales.magic * useful + scales.spare_magic * (magic - useful)
    return worth + (scales.saving * min(magic, dearest) if dearest > _DEAREST_COMMON else 0.0)


@kernel
def _chances(game: Game, mind: Mind) -> float:
    """What effects let the player do later in this turn."""
    worth = 0.0
    if game.phase == Phase.EVENTS and side_total(game, PLAYER, Hook.MAY_SUMMON):
        card = game.top[Pile.HAND + PLAYER]
        for _ in range(game.size[Pile.HAND + PLAYER]):
            printed = game.printed[card]
            if printed.rank <= Rank.COMMON and printed.cost <= game.size[Pile.MAGIC + PLAYER]:
                worth = mind.scales.may_summon
            card = game.pieces[card].next
    if side_total(game, PLAYER, Hook.ABILITY_DISCOUNT):
        for square in each_bit(game.units[PLAYER]):
            has_price = game.pieces[game.board[square]].abilities & mind.priced
            worth += mind.scales.discount if has_price else 0.0
    for square in each_bit(game.units[PLAYER] if game.phase < Phase.ATTACK else 0):
        worth += mind.scales.granted_action * _granted_actions(game, game.board[square])
    return worth


@kernel
def _granted_actions(game: Game, card: Card) -> int:
    """The cards that a unit could act on by what it has been given in place of its attack."""
    cards = 0
    granted = mechanisms_of(game, card, Hook.INSTEAD_OF_ATTACKING) & ~game.printed[card].abilities
    for index in each_bit(granted):
        mechanism = game.rules.mechanisms[index]
        step = game.rules.steps[mechanism.first_step]
        if mechanism.magic <= game.size[Pile.MAGIC + PLAYER]:
            cards += min(count_matches(game, step.cards, card, NO_CARD, PLAYER), step.times)
    return cards


@kernel
def _threat(game: Game, mind: Mind, card: Card) -> float:
    return mind.opinions[card].as_foe + mind.scales.foe_life * game.printed[card].life


@kernel
def _foresight(game: Game, mind: Mind) -> float:
    """The foes still to come, by slot so that their order is not read, and the known next cards."""
    threat = 0.0
    foes = 0
    for card in range(1, game.card_count + 1):
        pile = game.pieces[card].pile
        pile = game.revealed_from if pile == Pile.REVEALED else pile
        if pile in (Pile.DRAW + HORDE, Pile.RESERVE + HORDE):
            threat += _threat(game, mind, card)
            foes += 1
    worth = -mind.scales.foe_to_come * threat
    for pile in (Pile.DRAW + PLAYER, Pile.DRAW + HORDE, Pile.RESERVE + HORDE):
        card = game.top[pile]
        for _ in range(known_on_top(game, pile)):
            if pile == Pile.DRAW + PLAYER:
                worth += mind.scales.foreseen * mind.opinions[card].keep
            else:
                worth -= mind.scales.foreseen * (_threat(game, mind, card) - threat / foes)
            card = game.pieces[card].next
    return worth

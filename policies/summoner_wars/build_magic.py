"""Decides which cards of the hand become magic."""

from policies.summoner_wars.features import describe_holdings, describe_piles
from policies.summoner_wars.move_ordering import insert
from policies.summoner_wars.score import evaluate
from policies.summoner_wars.state import MOST_RANKED, PolicyState
from policies.summoner_wars.survey import survey
from sim.ai.network import log_odds
from sim.games.summoner_wars.abilities.vocabulary import Rank
from sim.games.summoner_wars.engine.actions import Kind, card_of, kind_of
from sim.games.summoner_wars.engine.state import Card, Game, Pile
from sim.kernel.kernels import kernel
from sim.kernel.primitives import count_bits

_FEW_CARDS = 10
_USUAL_ARMY = 4
_USUAL_HAND = 3


@kernel
def rank_building(game: Game, state: PolicyState) -> None:
    """Passing scores 0."""
    insert(state.candidates, MOST_RANKED, 0, 0.0)
    if state.consults:
        describe_piles(game, state)
        survey(game, state)
        evaluate(game.rules, state)
    for index in range(game.action_count):
        if kind_of(game.actions[index]) == Kind.BUILD_MAGIC:
            card = card_of(game.actions[index])
            wish = _wish_to_build(game, state, card)
            if state.consults:
                describe_holdings(game, state, card)
                wish += state.scales.build_intuition * (log_odds(state.accumulator) - state.odds)
            insert(state.candidates, MOST_RANKED, index, wish)


@kernel
def _wish_to_build(game: Game, state: PolicyState, card: Card) -> float:
    """Above 0 if the card is worth more as magic than in the hand."""
    scales = state.scales
    printed = game.printed[card]
    magic = game.size[Pile.MAGIC + state.side]
    copies = champions = dearest = bill = 0
    other = game.top[Pile.HAND + state.side]
    for _ in range(game.size[Pile.HAND + state.side]):
        if other != card:
            rival = game.printed[other]
            copies += 1 if rival.name == printed.name else 0
            champions += 1 if rival.rank == Rank.CHAMPION else 0
            dearest = max(dearest, rival.cost)
            bill += rival.cost
        other = game.pieces[other].next
    wish = scales.build_duplicate * copies - state.opinions[card].keep
    wish += scales.build_full_hand * (game.size[Pile.HAND + state.side] - _USUAL_HAND)
    wish -= scales.build_rich * max(magic - dearest, 0)
    if magic < dearest:
        wish += scales.build_for_champion if champions else scales.build_to_afford
    if printed.rank == Rank.COMMON:
        wish += scales.build_crowded * (count_bits(game.units[state.side]) - _USUAL_ARMY)
    if printed.rank == Rank.CHAMPION:
        wish += scales.build_distant_champion * max(printed.cost - magic, 0)
        wish += scales.build_second_champion * champions
    if printed.rank == Rank.WALL and count_bits(game.walls[state.side] & ~game.vines) < 2:
        wish -= scales.keep_last_wall
    to_draw = game.size[Pile.DRAW + state.side]
    if not game.rules.reshuffle:
        wish -= scales.build_late * max(_FEW_CARDS - to_draw, 0) / _FEW_CARDS
        wish -= scales.build_last_cards if to_draw == 0 and magic >= bill else 0.0
    return wish

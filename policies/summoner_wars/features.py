"""The features of all that is off the board, in either game. They read nothing that is hidden."""

from enum import auto

from policies.summoner_wars.solo.waves import next_wave, still_to_face, waves_to_come
from policies.summoner_wars.state import PolicyState, Stage
from sim.ai.network import Layout, add, add_card, add_on_scale, sum_holdings, sum_piles
from sim.games.summoner_wars.abilities.vocabulary import Rank
from sim.games.summoner_wars.engine.state import (
    CARDS_A_WORD,
    HORDE,
    Card,
    Game,
    Phase,
    Pile,
    enemy_of,
)
from sim.kernel.kernels import Codes, kernel, slow_kernel
from sim.kernel.primitives import each_bit


class Role(Codes):
    FRIEND = auto()
    FRIENDS_HEALTH = auto()  # by the share of its life that it has left
    SUMMONER = auto()
    FOE = auto()
    PRESSING_FOE = auto()  # in solo one that is about to breach, in a duel the summoner
    IN_HAND = auto()
    TOO_DEAR = auto()
    KEPT = auto()  # in the hand, after building magic
    TO_DRAW = auto()
    TO_COME = auto()  # in the horde's piles


_A_CARD_IN_A_PILE = 0.25
_MAGIC_MARKS = 13
_HAND_MARKS = 8
_PILE_MARKS = 17  # two cards apart
_TURN_MARKS = 11  # five turns apart
_FEW_MARKS = 5
_USUAL_ACTIONS = 3
_USUAL_STEPS = 2
_USUAL_HIT = 3
_USUAL_HAND = 5

LAYOUT = Layout()
_STAGE = LAYOUT.take(len(Stage))
_MAGIC = LAYOUT.take(2 * _MAGIC_MARKS)
_HAND = LAYOUT.take(2 * _HAND_MARKS)
_SHORT_OF_CHAMPION = LAYOUT.take(_MAGIC_MARKS)
_DRAW_PILE = LAYOUT.take(2 * _PILE_MARKS)
_SPENT = LAYOUT.take(2)
_TURN = LAYOUT.take(_TURN_MARKS)
_SPARE_MOVES = LAYOUT.take()
_RULES = LAYOUT.take(10)
_TO_COME = LAYOUT.take(2 * _PILE_MARKS)
_WAVES_TO_COME = LAYOUT.take(_PILE_MARKS)
_NEXT_WAVE = LAYOUT.take(_FEW_MARKS)
_SPARE_BREACHES = LAYOUT.take(_FEW_MARKS)
_HORDES_PACE = LAYOUT.take(3)
_FOE_MAGIC = LAYOUT.take(_MAGIC_MARKS)
_FOE_HAND = LAYOUT.take(_HAND_MARKS)
_FOE_DRAW_PILE = LAYOUT.take(2 * _PILE_MARKS)


@slow_kernel
def describe_piles(game: Game, state: PolicyState) -> None:
    """Which cards are still to come, by slot so that their order is not read, and the rules."""
    accumulator = state.accumulator
    own = Pile.DRAW + state.side
    is_new = accumulator.piles.count == 0
    for word in range(game.card_count // CARDS_A_WORD + 1):
        waiting = 0
        for card in range(word * CARDS_A_WORD, min((word + 1) * CARDS_A_WORD, game.card_count + 1)):
            pile = game.pieces[card].pile
            is_hordes = (pile == Pile.DRAW + HORDE) | (pile == Pile.RESERVE + HORDE)
            is_hordes |= pile == Pile.WAITING
            waiting |= ((pile == own) | (is_hordes & (not state.in_duel))) << card % CARDS_A_WORD
        is_new = is_new or waiting != state.waiting[word]
        state.waiting[word] = waiting
    if not is_new:
        return
    accumulator.piles.count = 0
    for word in range(game.card_count // CARDS_A_WORD + 1):
        for place in each_bit(state.waiting[word]):
            card = word * CARDS_A_WORD + place
            is_own = state.in_duel or game.printed[card].owner == state.side
            add_card(
                accumulator.piles, card, Role.TO_DRAW if is_own else Role.TO_COME, _A_CARD_IN_A_PILE
            )
    _describe_rules(game, state)
    sum_piles(accumulator)


@kernel
def _describe_rules(game: Game, state: PolicyState) -> None:
    rules, piles = game.rules, state.accumulator.piles
    add(piles, _RULES, rules.reshuffle)
    add(piles, _RULES + 1, rules.diagonal_fire)
    add(piles, _RULES + 2, rules.friendly_fire)
    add(piles, _RULES + 3, rules.events_per_turn <= 1)
    add(piles, _RULES + 4, rules.magic_per_turn < _USUAL_HAND)
    add(piles, _RULES + 5, _change(rules.moves_per_turn, _USUAL_ACTIONS))
    add(piles, _RULES + 6, _change(rules.attacks_per_turn, _USUAL_ACTIONS))
    add(piles, _RULES + 7, _change(rules.move_range, _USUAL_STEPS))
    add(piles, _RULES + 8, _change(rules.hit_on, _USUAL_HIT))
    add(piles, _RULES + 9, _change(rules.hand_size, _USUAL_HAND))
    if not state.in_duel:
        add(piles, _HORDES_PACE, _change(rules.horde_steps, _USUAL_STEPS))
        add(piles, _HORDES_PACE + 1, _change(state.waves.early, _USUAL_STEPS))
        add(piles, _HORDES_PACE + 2, not rules.horde_flank_blocks)


@kernel
def _change(value: int, usual: int) -> float:
    """At most one either way, since the network has seen no more."""
    return min(max(value - usual, -1), 1)


@slow_kernel
def describe_holdings(game: Game, state: PolicyState, built: Card) -> None:
    """As they would be with one more card of the hand, or none, built as magic."""
    present = state.accumulator.holdings
    present.count = 0
    magic = game.size[Pile.MAGIC + state.side] + (built != 0)
    is_kept = game.active != state.side or game.phase >= Phase.BUILD_MAGIC
    held = cheapest = 0
    card = game.top[Pile.HAND + state.side]
    for _ in range(game.size[Pile.HAND + state.side]):
        printed = game.printed[card]
        if card != built:
            held += 1
            add_card(present, card, Role.KEPT if is_kept else Role.IN_HAND, 1.0)
            if printed.cost > magic:
                add_card(present, card, Role.TOO_DEAR, 1.0)
            if printed.rank == Rank.CHAMPION and (not cheapest or printed.cost < cheapest):
                cheapest = printed.cost
        card = game.pieces[card].next
    if cheapest:
        add(present, _SHORT_OF_CHAMPION + min(max(cheapest - magic, 0), _MAGIC_MARKS - 1), 1.0)
    add(present, _STAGE + state.scratch.stage, 1.0)
    add(present, _MAGIC + is_kept * _MAGIC_MARKS + min(magic, _MAGIC_MARKS - 1), 1.0)
    add(present, _HAND + is_kept * _HAND_MARKS + min(held, _HAND_MARKS - 1), 1.0)
    _add_draw_pile(game, state, _DRAW_PILE, state.side)
    add(present, _SPENT + game.rules.reshuffle, min(game.size[Pile.DISCARD + state.side] / 20, 2.0))
    add_on_scale(present, _TURN, _TURN_MARKS, game.turn / 5, 1.0)
    if state.scratch.stage == Stage.BEFORE_MOVES and game.moves_left > game.rules.moves_per_turn:
        add(present, _SPARE_MOVES, 1.0)
    if state.in_duel:
        foe = enemy_of(state.side)
        add(present, _FOE_MAGIC + min(game.size[Pile.MAGIC + foe], _MAGIC_MARKS - 1), 1.0)
        add(present, _FOE_HAND + min(game.size[Pile.HAND + foe], _HAND_MARKS - 1), 1.0)
        _add_draw_pile(game, state, _FOE_DRAW_PILE, foe)
    else:
        _describe_waves(game, state)
    sum_holdings(state.accumulator)


@kernel
def _add_draw_pile(game: Game, state: PolicyState, first: int, side: int) -> None:
    first += game.rules.reshuffle * _PILE_MARKS
    add_on_scale(
        state.accumulator.holdings, first, _PILE_MARKS, game.size[Pile.DRAW + side] / 2, 1.0
    )


@kernel
def _describe_waves(game: Game, state: PolicyState) -> None:
    present, rules = state.accumulator.holdings, game.rules
    to_come = still_to_face(game)
    early = min(game.size[Pile.DRAW + HORDE], to_come)
    add_on_scale(present, _TO_COME + rules.reshuffle * _PILE_MARKS, _PILE_MARKS, to_come / 3, 1.0)
    waves = waves_to_come(game, state.waves, early, to_come)
    add_on_scale(present, _WAVES_TO_COME, _PILE_MARKS, waves, 1.0)
    wave = min(next_wave(game, state.waves, early), to_come)
    add(present, _NEXT_WAVE + min(wave, _FEW_MARKS - 1), 1.0)
    spare = min(max(rules.breaches_allowed - game.breaches, 0), _FEW_MARKS - 1)
    add(present, _SPARE_BREACHES + spare, 1.0)

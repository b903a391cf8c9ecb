"""Writes down what you may see (E3). No deck has an order that could be seen."""

from sim.games.eternal.engine.abilities import ability_at
from sim.games.eternal.engine.actions import Kind, ability_of, card_of, kind_of, number_of
from sim.games.eternal.engine.state import EREMOT, MOST_DESIGNS, SLOTS, YOU, Card, Game, Zone
from sim.games.eternal.view import things
from sim.games.eternal.vocabulary import Aim, CardType, Effect, Influence, Skill
from sim.kernel.kernels import kernel
from sim.kernel.observation import (
    ACTIONS,
    NOTHING,
    VIEW,
    Observation,
    append,
    begin_decision,
    link,
    new_list,
    take_cells,
)
from sim.kernel.structs import table
from sim.kernel.things import cells_of

ViewCell, CardCell, ActionCell = map(cells_of, (things.View, things.Card, things.Action))
# After the view come tables that hold the places of texts, and of each slot's card.
NO_WORD = VIEW + len(ViewCell)
KINDS = NO_WORD + 1
TYPES = KINDS + len(Kind)
EFFECTS = TYPES + len(CardType)
INFLUENCES = EFFECTS + len(Effect)
SIDES = INFLUENCES + len(Influence)
NAMES = SIDES + 2
CARDS = NAMES + MOST_DESIGNS
TABLES_END = CARDS + SLOTS

_CARD_CELLS, _ACTION_CELLS = len(CardCell), len(ActionCell)
_INFLUENCE_COUNT, _SKILL_COUNT, _ZONE_COUNT = len(Influence), len(Skill), len(Zone)
_LISTS = {Zone.PLAY: "IN_PLAY", Zone.EREMOT_PLAY: "EREMOT_IN_PLAY"}
_LIST_OF = table([ViewCell.__members__.get(_LISTS.get(zone, zone.name), 0) for zone in Zone])


@kernel
def observe(game: Game, observation: Observation) -> None:
    begin_decision(observation, game.policy_key, game.decisions)
    cells = observation.cells
    cells[VIEW + ViewCell.TURN] = game.turn
    cells[VIEW + ViewCell.IS_MY_TURN] = game.active == YOU
    cells[VIEW + ViewCell.LEVEL] = game.level
    cells[VIEW + ViewCell.HEALTH] = game.players[YOU].health
    cells[VIEW + ViewCell.EREMOT_HEALTH] = game.players[EREMOT].health
    cells[VIEW + ViewCell.POWER] = game.players[YOU].power
    cells[VIEW + ViewCell.WARP_TOKENS] = game.warp_tokens
    cells[VIEW + ViewCell.SEEK_POWERS] = game.sizes[Zone.SEEK_POWERS]
    cells[VIEW + ViewCell.MERCENARIES] = game.sizes[Zone.MERCENARIES]
    cells[VIEW + ViewCell.FORGE_SIZE] = game.sizes[Zone.FORGE]
    for zone in range(Zone.PLAY, _ZONE_COUNT):
        if zone != Zone.FORGE:
            _write_zone(game, observation, zone)
    link(observation, VIEW + ViewCell.ASKING, cells[CARDS + (game.aiming or game.blocker)])
    link(observation, VIEW + ViewCell.ATTACKER, cells[CARDS + game.attacker])
    actions = new_list(observation, ACTIONS, game.action_count)
    for place in range(game.action_count):
        append(observation, actions, _new_action(game, observation, game.actions[place]))


@kernel
def _write_zone(game: Game, observation: Observation, zone: int) -> None:
    """The two piles get no list: only their top cards, for the actions that buy them."""
    size, cell = game.sizes[zone], _LIST_OF[zone]
    is_listed = zone != Zone.SEEK_POWERS and zone != Zone.MERCENARIES
    cards = new_list(observation, VIEW + cell, size) if is_listed else NOTHING
    for place in range(size if is_listed else min(size, 1)):
        card = game.zones[zone][place]
        if card:
            observation.cells[CARDS + card] = _new_card(game, observation, card)
            if is_listed:
                append(observation, cards, observation.cells[CARDS + card])


@kernel
def _new_card(game: Game, observation: Observation, card: Card) -> int:
    piece, cells, start = game.pieces[card], observation.cells, take_cells(observation, _CARD_CELLS)
    link(observation, start + CardCell.NAME, cells[NAMES + piece.design])
    link(observation, start + CardCell.TYPE, cells[TYPES + piece.type])
    cells[start + CardCell.COST] = game.designs[piece.design].cost
    cells[start + CardCell.STRENGTH] = piece.strength
    cells[start + CardCell.DEFENSE] = piece.defense
    cells[start + CardCell.CAN_WARP] = game.designs[piece.design].can_warp
    cells[start + CardCell.IS_MINE] = piece.zone <= Zone.DISCARD and piece.zone != Zone.EREMOT_PLAY
    cells[start + CardCell.IS_ATTACKER] = piece.is_attacker
    for influence in range(_INFLUENCE_COUNT):
        cells[start + CardCell.FIRE + influence] = piece.influence >> influence & 1
    for skill in range(_SKILL_COUNT):
        cells[start + CardCell.FLYING + skill] = piece.skills >> skill & 1
    return start


@kernel
def _new_action(game: Game, observation: Observation, action: int) -> int:
    kind, card = kind_of(action), card_of(action)
    effect = choice = NO_WORD
    if kind == Kind.USE or kind == Kind.TARGET:
        ability = ability_at(game, game.aiming or card, ability_of(action))
        effect = EFFECTS + ability.effect
        if kind == Kind.TARGET and ability.aim >= Aim.PLAYER:
            choice = (SIDES if ability.aim == Aim.PLAYER else INFLUENCES) + number_of(action)
    start = take_cells(observation, _ACTION_CELLS)
    link(observation, start + ActionCell.KIND, observation.cells[KINDS + kind])
    link(observation, start + ActionCell.CARD, observation.cells[CARDS + card])
    link(observation, start + ActionCell.EFFECT, observation.cells[effect])
    link(observation, start + ActionCell.CHOICE, observation.cells[choice])
    return start

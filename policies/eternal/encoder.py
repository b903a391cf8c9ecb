"""What `learned` is told of a game of Eternal. A piece's place is its zone."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice, product
from pathlib import Path
from typing import Annotated

from sim.ai.learned.encoding import (
    FIRST_BUNDLE,
    NO_PIECE,
    NO_PLACE,
    Encoding,
    Features,
    add,
    add_on_scale,
    add_one_of,
    begin,
    close_action,
    close_piece,
    close_position,
    word_for,
)
from sim.ai.learned.models import Encoder, Traits, at_least, identity_of, in_role
from sim.ai.learned.network import LAYERS
from sim.ai.learned.policy import Adaptation, Learned
from sim.ai.search import Effort
from sim.contract.game import Setup
from sim.games.eternal.engine.actions import Action, Kind, ability_of, card_of, kind_of, number_of
from sim.games.eternal.engine.state import (
    EREMOT,
    MOST_ABILITIES,
    MOST_DESIGNS,
    SLOTS,
    YOU,
    Ability,
    Card,
    Design,
    Game,
    Phase,
    Zone,
)
from sim.games.eternal.vocabulary import (
    Aim,
    CardType,
    Condition,
    Effect,
    Influence,
    Skill,
    Target,
    Trigger,
)
from sim.kernel.kernels import kernel
from sim.kernel.primitives import clear_bytes, each_bit
from sim.kernel.structs import Array, Int8, Struct, size_of, struct, table

_ROLES = ("own", "eremot's", "held", "for sale", "in the deck", "discarded", "bought")
_OWN, _EREMOTS, _HELD, _FOR_SALE, _IN_DECK, _DISCARDED, _BOUGHT = range(len(_ROLES))
_ROLE_COUNT = len(_ROLES)
_ZONES = {Zone.PLAY: _OWN, Zone.EREMOT_PLAY: _EREMOTS, Zone.HAND: _HELD, Zone.ROW: _FOR_SALE}
_ZONES |= {Zone.DISCARD: _DISCARDED, Zone.SEEK_POWERS: _FOR_SALE, Zone.MERCENARIES: _FOR_SALE}
_ROLE_IN = table([_ZONES.get(zone, _IN_DECK) for zone in Zone])
_ABILITY_BUNDLES = FIRST_BUNDLE + MOST_DESIGNS * _ROLE_COUNT
_ZONE_COUNT, _SKILLS, _INFLUENCES = len(Zone), len(Skill), len(Influence)
_STEPS = 12  # of a scale
_A_CARD_IN_A_PILE = 0.3

FEATURES = Features(LAYERS)
_HEADS = FEATURES.take_heads(Kind)
_KIND = FEATURES.take("kind", Kind)
_STRENGTH = FEATURES.take("strength", product(range(2), range(_STEPS)))
_DEFENSE = FEATURES.take("defense", product(range(2), range(_STEPS)))
_SKILL = FEATURES.take("skill", product(range(2), Skill))
_STATE = FEATURES.take("state", ("attacker", "blocked", "ready", "dormant", "asks", "attacks"))
_AFFORDABLE = FEATURES.take("power left", _STEPS + 1)
_SYMPATHY = FEATURES.take("cards of its influence")
_PHASE = FEATURES.take("phase", product(range(2), Phase))
_HEALTH = FEATURES.take("health", product(range(2), range(_STEPS)))
_POWER = FEATURES.take("power", _STEPS)
_LEVELS_LEFT = FEATURES.take("levels left", _STEPS)
_EXTRA_CARDS = FEATURES.take("extra cards", product(range(2), range(4)))
_FORGE = FEATURES.take("forge", _STEPS)
_DECK = FEATURES.take("deck", _STEPS)
_CARDS = FEATURES.take("cards", _STEPS)
_WARPS = FEATURES.take("warp tokens", 4)
_ARMY = FEATURES.take("army", product(range(2), range(_STEPS)))
_MARGIN = FEATURES.take("health beyond the army", product(range(2), range(_STEPS)))
_PLAN = FEATURES.take("plan", Influence)
_SHOWN = FEATURES.take("shown", Influence)
_RULES = FEATURES.take("rule", ("hand", "surge", "threshold", "to the threshold", "berserk"))
_NUMBER = FEATURES.take("number", _INFLUENCES)
_FIGHT = FEATURES.take("fight", ("stronger", "past its defense", "gap"))


@struct
class Notes(Struct):
    pieces: Annotated[Array[Int8], SLOTS]  # each card's number among them
    influences: Annotated[Array[int], _INFLUENCES]  # of the player's cards


_NOTES_BYTES = size_of(Notes)


@kernel
def _bundle(game: Game, card: Card, role: int) -> int:
    return FIRST_BUNDLE + game.pieces[card].design * _ROLE_COUNT + role


@kernel
def _add_piece(game: Game, notes: Notes, encoding: Encoding, card: Card) -> None:
    piece = game.pieces[card]
    role = _ROLE_IN[piece.zone]
    add(encoding, _bundle(game, card, role), 1.0)
    if role <= _EREMOTS:
        if piece.type == CardType.UNIT:
            add_one_of(encoding, _STRENGTH + role * _STEPS, _STEPS, piece.strength)
            add_one_of(encoding, _DEFENSE + role * _STEPS, _STEPS, piece.defense)
        for skill in each_bit(piece.skills):
            add(encoding, _SKILL + role * _SKILLS + skill, 1.0)
        add(encoding, _STATE, piece.is_attacker)
        add(encoding, _STATE + 1, piece.blocks)
        add(encoding, _STATE + 2, piece.ready != 0)
        add(encoding, _STATE + 3, piece.dormant != 0)
        add(encoding, _STATE + 4, card in (game.aiming, game.blocker))
        add(encoding, _STATE + 5, card == game.attacker)
    elif role == _FOR_SALE:
        left = game.players[YOU].power - game.designs[piece.design].cost
        add_one_of(encoding, _AFFORDABLE, _STEPS + 1, left + _STEPS // 2)
        for influence in each_bit(piece.influence):
            add(encoding, _SYMPATHY, notes.influences[influence] / 4)
    notes.pieces[card] = close_piece(encoding, piece.zone)


@kernel
def _add_pieces(game: Game, notes: Notes, encoding: Encoding) -> None:
    """A card that lies in play with nothing left to do is no piece."""
    for zone in (
        Zone.PLAY,
        Zone.EREMOT_PLAY,
        Zone.HAND,
        Zone.ROW,
        Zone.SEEK_POWERS,
        Zone.MERCENARIES,
    ):
        is_pile = zone >= Zone.SEEK_POWERS
        for place in range(min(game.sizes[zone], 1) if is_pile else game.sizes[zone]):
            card = game.zones[zone][place]
            piece = game.pieces[card]
            is_spent = zone <= Zone.EREMOT_PLAY and piece.type <= CardType.SPELL
            if card and (piece.ready or piece.dormant or card == game.aiming or not is_spent):
                _add_piece(game, notes, encoding, card)


@kernel
def _add_position(game: Game, notes: Notes, encoding: Encoding) -> None:
    rules, shown, owned = game.rules, 0, 0
    for card in range(1, rules.first_token):  # by slot, so that no order is read
        zone = game.pieces[card].zone
        if Zone.PLAY <= zone <= Zone.DISCARD and zone != Zone.EREMOT_PLAY:
            owned += 1
            shown |= game.pieces[card].influence if zone == Zone.PLAY else 0
            role = _IN_DECK if zone == Zone.DECK else _DISCARDED
            add(encoding, _bundle(game, card, role), _A_CARD_IN_A_PILE)
    for side in range(2):
        army, zone = 0, Zone.PLAY + side
        for place in range(game.sizes[zone]):
            piece = game.pieces[game.zones[zone][place]]
            army += piece.strength * (piece.type == CardType.UNIT)
        margin = game.players[1 - side].health - army
        add_on_scale(encoding, _ARMY + side * _STEPS, _STEPS, army / 3)
        add_on_scale(encoding, _MARGIN + side * _STEPS, _STEPS, margin / 3 + 3)
        add_on_scale(encoding, _HEALTH + side * _STEPS, _STEPS, game.players[side].health / 4)
        level = min(game.level + side, rules.losing_level)
        add_one_of(encoding, _EXTRA_CARDS + side * 4, 4, rules.extra_cards[level])
    add(encoding, _PHASE + (game.active == EREMOT) * (Phase.END + 1) + game.phase, 1.0)
    add_one_of(encoding, _POWER, _STEPS, game.players[YOU].power)
    add_one_of(encoding, _LEVELS_LEFT, _STEPS, rules.losing_level - game.level)
    add_on_scale(encoding, _FORGE, _STEPS, game.sizes[Zone.FORGE] / 9)
    add_on_scale(encoding, _DECK, _STEPS, game.sizes[Zone.DECK] / 2)
    add_on_scale(encoding, _CARDS, _STEPS, owned / 3)
    add_one_of(encoding, _WARPS, 4, game.warp_tokens)
    for influence in range(_INFLUENCES):
        add(encoding, _PLAN + influence, rules.plan >> influence & 1)
        add(encoding, _SHOWN + influence, shown >> influence & 1)
    add(encoding, _RULES, min(rules.hand_size, 10) / 2 - 2.5)
    add(encoding, _RULES + 1, rules.power_surge)
    add(encoding, _RULES + 2, min(rules.power_threshold, 14) / 3.5 - 2)
    add(encoding, _RULES + 3, game.players[YOU].generated >= rules.power_threshold)
    add(encoding, _RULES + 4, rules.berserk_multiplier - 2)
    if game.aiming:
        design = game.pieces[game.aiming].design
        add(encoding, _ABILITY_BUNDLES + design * MOST_ABILITIES + game.aimed_ability, 0.5)
    close_position(encoding)


@kernel
def _add_action(game: Game, notes: Notes, encoding: Encoding, action: Action) -> None:
    kind, card = kind_of(action), card_of(action)
    piece, actor, target = game.pieces[card], notes.pieces[card], NO_PIECE
    add(encoding, _KIND + kind, 1.0)
    if kind in (Kind.USE, Kind.TARGET):
        design = game.pieces[game.aiming or card].design
        add(encoding, _ABILITY_BUNDLES + design * MOST_ABILITIES + ability_of(action), 1.0)
    if kind == Kind.TARGET:
        actor, target = notes.pieces[game.aiming], notes.pieces[card]
        if card:
            add(encoding, _bundle(game, card, _ROLE_IN[piece.zone]), 1.0)
        else:
            add_one_of(encoding, _NUMBER, _INFLUENCES, number_of(action))
    elif kind in (Kind.BUY, Kind.WARP):
        add(encoding, _bundle(game, card, _BOUGHT), 1.0)
    elif kind >= Kind.BLOCK:
        target = notes.pieces[game.attacker or game.blocker]
        if kind == Kind.BLOCK:
            attacker = game.pieces[game.attacker]
            add(encoding, _FIGHT, piece.strength >= attacker.strength)
            add(encoding, _FIGHT + 1, attacker.strength >= piece.defense)
            add(encoding, _FIGHT + 2, (attacker.strength - piece.strength) / 4)
    close_action(encoding, _HEADS, kind, actor, target, piece.zone if card else NO_PLACE)


@kernel
def encode(game: Game, notes: Notes, encoding: Encoding, step: Callable[[Game, int], None]) -> None:
    begin(encoding)
    clear_bytes(notes, _NOTES_BYTES)
    for card in range(1, game.rules.first_token):
        piece = game.pieces[card]
        if Zone.PLAY <= piece.zone <= Zone.DISCARD and piece.zone != Zone.EREMOT_PLAY:
            for influence in each_bit(piece.influence):
                notes.influences[influence] += 1
    _add_pieces(game, notes, encoding)
    _add_position(game, notes, encoding)
    for index in range(game.action_count):
        _add_action(game, notes, encoding, game.actions[index])


def _ability_traits(ability: Ability) -> dict[str, float]:
    effect = word_for(Effect(ability.effect))
    words: list[object] = [
        effect,
        ("when", Trigger(ability.trigger)),
        ("target", Target(ability.target)),
    ]
    words += [("if", Condition(ability.condition)), ("aim", Aim(ability.aim))]
    traits = dict.fromkeys(map(word_for, words), 1.0)
    is_sure = ability.condition == Condition.ALWAYS and ability.trigger == Trigger.PLAYED
    traits[f"{effect} amount" + " perhaps" * (not is_sure)] = min(ability.amount, 12) / 2
    flags = ("per_attacker", "banishes_this", "has_alternative", "is_good", "eremot_skips")
    return traits | {flag: 1.0 for flag in flags if getattr(ability, flag)}


def _card_traits(design: Design) -> Traits:
    does: Counter[str] = Counter()
    for ability in islice(design.abilities, design.ability_count):
        does.update(_ability_traits(ability))
    words = [CardType(design.type), *(s for s in Skill if design.skills >> s & 1)]
    words += [each for each in Influence if design.influence >> each & 1]
    traits = dict.fromkeys(map(word_for, words), 1.0) | {"warp": design.can_warp}
    for name in ("cost", "strength", "defense"):
        traits |= at_least(name, getattr(design, name), 8)
    return traits | does | identity_of(does)


class EternalEncoder(Encoder):
    features = FEATURES
    encode = staticmethod(encode)

    def relation(self, place: int, other: int) -> int:
        return min(place, _ZONE_COUNT - 1) * _ZONE_COUNT + min(other, _ZONE_COUNT - 1)

    def bundles(self, setup: Setup) -> Iterator[tuple[int, Traits]]:
        for number in range(max(setup.cards) + 1):
            design = setup.record.designs[number]
            traits = _card_traits(design)
            for role, name in enumerate(_ROLES):
                yield number * _ROLE_COUNT + role, in_role(name, traits)
            for place in range(design.ability_count):
                own = _ability_traits(design.abilities[place])
                bundle = _ABILITY_BUNDLES - FIRST_BUNDLE + number * MOST_ABILITIES + place
                yield bundle, in_role("used", own | identity_of(own))

    def notes(self, setup: Setup) -> Notes:
        return Notes()


LEARNED = Learned(
    EternalEncoder(),
    Path(__file__).parent / "weights/learned.npz",
    Adaptation(games=35_000, rate=1e-3, minibatch_games=4, luck=3000),
    Effort(horizon=1, slope=0.01, spread=0.15, trust=2.0, doubt=1.0, indifference=0.003),
    {24: "lookahead", 200: "expert"},
)
LOOKAHEAD, EXPERT = map(LEARNED.with_budget, LEARNED.rungs)

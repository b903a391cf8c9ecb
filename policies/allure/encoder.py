"""What `learned` is told of a game of Legacy's Allure. Each side sees the map from its own end."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice, product
from pathlib import Path
from typing import Annotated, Any

from sim.ai.learned.encoding import (
    FIRST_BUNDLE,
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
from sim.games.allure.engine.actions import (
    Action,
    Kind,
    destination_of,
    detail_of,
    kind_of,
    source_of,
    target_of,
)
from sim.games.allure.engine.combat import attack_harm, power_of, retaliation
from sim.games.allure.engine.movement import destinations, movement_of
from sim.games.allure.engine.state import (
    FOUNTAIN,
    KINDS,
    Ability,
    Game,
    Kingdom,
    Side,
    Unit,
    occupied,
)
from sim.games.allure.engine.wounds import bounty_on, open_to_harm, toughness
from sim.games.allure.hexes import (
    COLUMNS,
    HEXES,
    NOWHERE,
    PLACES,
    Hex,
    beside,
    within,
)
from sim.games.allure.vocabulary import STATS, Aim, Damage, Stat, Type, Verb, Whom
from sim.kernel.kernels import kernel
from sim.kernel.primitives import clear_bytes, count_bits, each_bit
from sim.kernel.structs import Array, Int8, Int16, Struct, size_of, struct, table

_ROLES = ("friend", "foe", "for sale", "foe's for sale", "held", "chosen")
_FRIEND, _FOE, _FOR_SALE, _FOES_FOR_SALE, _HELD, _CHOSEN = range(len(_ROLES))
_ROLE_COUNT = len(_ROLES)
_ABILITY_BUNDLES = FIRST_BUNDLE + 2 * KINDS * _ROLE_COUNT
_MIDDLE = len(COLUMNS) // 2
# The map is the same to the left and to the right.
_SPOTS = sorted({(abs(column - _MIDDLE), y) for column, y in PLACES})
_SPOT_OF = table([_SPOTS.index((abs(column - _MIDDLE), y)) for column, y in PLACES])
_SPOT_COUNT = len(_SPOTS)
_OFFSETS = sorted({(abs(a - c), b - d) for (a, b), (c, d) in product(PLACES, PLACES)})
_STEPS = 12  # of a scale

FEATURES = Features(LAYERS)
_HEADS = FEATURES.take_heads(Kind)
_KIND = FEATURES.take("kind", Kind)
_SPOT = FEATURES.take("spot", product(range(2), _SPOTS))
_END = FEATURES.take("end", _SPOTS)
_LIFE = FEATURES.take("life", product(range(2), range(_STEPS)))
_FOUNTAIN_LIFE = FEATURES.take("fountain", product(range(2), range(_STEPS)))
_GAINED = FEATURES.take("gained", product(range(2), Stat))
_STATE = FEATURES.take("state", product(range(2), ("ready", "mana", "spare", "safe", "bounty")))
_ACTS = FEATURES.take("acts")
_DANGER = FEATURES.take("danger", product(("friend", "foe", "end"), ("share", "deadly", "now")))
_DIE = FEATURES.take("die", ("hex", "gold", "held", "taken", "at the end"))
_GOLD = FEATURES.take("gold", product(range(2), range(_STEPS)))
_GOLD_LEFT = FEATURES.take("gold left", _STEPS)
_READY = FEATURES.take("ready", product(range(2), range(_STEPS)))
_SIDE = FEATURES.take("side", product(range(2), ("rested", "first", "no hero", "deck", "towers")))
_ROUND = FEATURES.take("round", _STEPS)
_FIGHT = FEATURES.take("fight", ("kills", "share", "bounty", "dies", "answer"))
_DEED = FEATURES.take("deed", ("acting", "extra", "trampling"))
_RULE_NAMES = ("income", "hex income", "regen", "retaliation", "act on", "buying", "hero")
_RULES = FEATURES.take("rule", (*_RULE_NAMES, "delay", "hero ready", "towers"))
ByHex = Annotated[Array[Int16], HEXES + 1]


@struct
class Notes(Struct):
    pieces: Annotated[Array[Int8], HEXES + 1]
    # The power that a side could bring to bear on each hex: of all its units, and the ready ones.
    power: Annotated[Array[ByHex], 2]
    ready_power: Annotated[Array[ByHex], 2]


_NOTES_BYTES = size_of(Notes)


@kernel
def _seen(game: Game, at: Hex) -> int:
    return NO_PLACE if at == NOWHERE else HEXES - 1 - at if game.seat else at


@kernel
def _bundle(side: Side, card: int, role: int) -> int:
    return FIRST_BUNDLE + (side * KINDS + card) * _ROLE_COUNT + role


@kernel
def _note_power(game: Game, notes: Notes, at: Hex) -> None:
    unit = game.units[at]
    power, is_ready = min(power_of(unit), _STEPS), game.ready >> at & 1
    if not power:
        return
    if unit.now[Stat.RANGE]:
        reach = within(at, unit.now[Stat.RANGE])
    else:
        reach = beside(destinations(game, at, movement_of(unit)) | 1 << at)
    for other in each_bit(reach):
        notes.power[unit.side][other] += power
        notes.ready_power[unit.side][other] += power * is_ready


@kernel
def _add_danger(notes: Notes, encoding: Encoding, first: int, unit: Unit, at: Hex) -> None:
    power, life = notes.power[1 - unit.side][at], max(toughness(unit), 1)
    add(encoding, first, min(power / life, 2.0))
    add(encoding, first + 1, power >= life)
    add(encoding, first + 2, min(notes.ready_power[1 - unit.side][at] / life, 1.5))


@kernel
def _add_unit(game: Game, notes: Notes, encoding: Encoding, at: Hex, is_safe: bool) -> None:
    unit = game.units[at]
    role, printed = int(unit.side != game.seat), game.kingdoms[unit.side].cards[unit.card]
    add(encoding, _bundle(unit.side, unit.card, role), 1.0)
    add(encoding, _SPOT + role * _SPOT_COUNT + _SPOT_OF[_seen(game, at)], 1.0)
    if unit.card == FOUNTAIN:
        add_on_scale(encoding, _FOUNTAIN_LIFE + role * _STEPS, _STEPS, unit.life / 2)
    else:
        add_one_of(encoding, _LIFE + role * _STEPS, _STEPS, unit.life)
    for stat in range(STATS):
        if unit.now[stat] != printed.stats[stat]:
            gained = min(max(unit.now[stat] - printed.stats[stat], -6), 6)
            add(encoding, _GAINED + role * STATS + stat, gained / 2)
    state = _STATE + role * 5
    add(encoding, state, game.ready >> at & 1)
    add(encoding, state + 1, min(unit.mana, _STEPS) / 4)
    add(encoding, state + 2, unit.spare_actions > 0)
    add(encoding, state + 3, is_safe)
    add(encoding, state + 4, min(bounty_on(game, unit), _STEPS) / 4)
    add(encoding, _ACTS, at == game.deed.actor)
    add(encoding, _DIE + 2, game.rules.gold_hexes >> at & 1)
    add(encoding, _DIE + 3, min(game.dice[at], _STEPS) / 4)
    _add_danger(notes, encoding, _DANGER + 3 * role, unit, at)
    notes.pieces[at] = close_piece(encoding, _seen(game, at))


@kernel
def _add_side(game: Game, encoding: Encoding, side: Side) -> None:
    player, role = game.players[side], int(side != game.seat)
    add_on_scale(encoding, _GOLD + role * _STEPS, _STEPS, player.gold / 3)
    add_one_of(encoding, _READY + role * _STEPS, _STEPS, count_bits(player.units & game.ready))
    first = _SIDE + role * 5
    add(encoding, first, game.rested == side)
    add(encoding, first + 1, game.first == side)
    add(encoding, first + 2, player.hero == NOWHERE)
    add(encoding, first + 3, min(player.deck.size, 40) / 16)
    add(encoding, first + 4, player.towers_down / 2)
    for place in range(player.market.size):
        add(encoding, _bundle(side, player.market.cards[place], _FOR_SALE + role), 0.5)
    for place in range(0 if role else player.held.size):
        add(encoding, _bundle(side, player.held.cards[place], _HELD), 0.5)


@kernel
def _add_position(game: Game, encoding: Encoding) -> None:
    rules, deed = game.rules, game.deed
    _add_side(game, encoding, game.seat)
    _add_side(game, encoding, 1 - game.seat)
    add_on_scale(encoding, _ROUND, _STEPS, game.turn / 2)
    add(encoding, _DEED, deed.is_acting)
    add(encoding, _DEED + 1, deed.is_extra)
    add(encoding, _DEED + 2, deed.is_trampling)
    add(encoding, _RULES, min(rules.round_income, 15) / 5 - 1)
    add(encoding, _RULES + 1, min(rules.hex_income, 4) - 1)
    add(encoding, _RULES + 2, min(rules.mana_regen, 2))
    add(encoding, _RULES + 3, rules.ranged_retaliates)
    add(encoding, _RULES + 4, not rules.act_after_fountain)
    add(encoding, _RULES + 5, not rules.buy_takes_turn)
    add(encoding, _RULES + 6, min(rules.hero_summon_cost, 10) / 5)
    add(encoding, _RULES + 7, min(rules.hero_summon_delay, 2))
    add(encoding, _RULES + 8, rules.hero_summon_ready)
    add(encoding, _RULES + 9, rules.fountain_needs_towers_down / 2)
    close_position(encoding)


@kernel
def _add_fight(game: Game, encoding: Encoding, unit: Unit, victim: Unit, is_melee: bool) -> None:
    harm, life = attack_harm(unit, victim), max(toughness(victim), 1)
    answer = retaliation(game, unit, victim, harm >= life) if is_melee else 0
    add(encoding, _FIGHT, harm >= life)
    add(encoding, _FIGHT + 1, min(harm / life, 1.0))
    add(encoding, _FIGHT + 2, (harm >= life) * min(bounty_on(game, victim), _STEPS) / 4)
    add(encoding, _FIGHT + 3, answer >= toughness(unit))
    add(encoding, _FIGHT + 4, min(answer / max(toughness(unit), 1), 1.0))


@kernel
def _add_action(game: Game, notes: Notes, encoding: Encoding, action: Action) -> None:
    kind, side, detail = kind_of(action), game.seat, detail_of(action)
    at, to, target = source_of(action), destination_of(action), target_of(action)
    end = at if to == NOWHERE else to
    add(encoding, _KIND + kind, 1.0)
    if kind in (Kind.ATTACK, Kind.SHOOT, Kind.TRAMPLE):
        _add_fight(game, encoding, game.units[at], game.units[target], kind == Kind.ATTACK)
    elif kind == Kind.USE:
        add(encoding, _ABILITY_BUNDLES + side * KINDS + detail, 1.0)
    elif kind in (Kind.BUY, Kind.RETURN, Kind.DISCARD, Kind.PICK):
        add(
            encoding, _bundle(side, detail, _CHOSEN), 1.0 if kind in (Kind.BUY, Kind.PICK) else -1.0
        )
        left = game.players[side].gold - game.kingdoms[side].cards[detail].gold
        add_one_of(encoding, _GOLD_LEFT, _STEPS, left // 2 + 1)
    elif game.deed.ability:
        add(encoding, _ABILITY_BUNDLES + side * KINDS + game.deed.ability, 0.5)
    if end != NOWHERE:
        add(encoding, _END + _SPOT_OF[_seen(game, end)], 1.0)
        add(encoding, _DIE + 4, min(game.dice[end], _STEPS) / 4)
        if at != NOWHERE and notes.pieces[at]:
            _add_danger(notes, encoding, _DANGER + 6, game.units[at], end)
    actor, victim = notes.pieces[at], notes.pieces[target]
    close_action(encoding, _HEADS, kind, actor, victim, _seen(game, end))


@kernel
def encode(game: Game, notes: Notes, encoding: Encoding, step: Callable[[Game, int], None]) -> None:
    begin(encoding)
    clear_bytes(notes, _NOTES_BYTES)
    for at in each_bit(occupied(game)):
        _note_power(game, notes, at)
    for side in (game.seat, 1 - game.seat):
        exposed = open_to_harm(game, side)
        for at in each_bit(game.players[side].units):
            _add_unit(game, notes, encoding, at, not exposed >> at & 1)
    for at in each_bit(game.rules.gold_hexes & ~occupied(game)):
        add(encoding, _DIE, 1.0)
        add(encoding, _DIE + 1, min(game.dice[at], _STEPS) / 4)
        close_piece(encoding, _seen(game, at))
    _add_position(game, encoding)
    for index in range(game.action_count):
        _add_action(game, notes, encoding, game.actions[index])


def _ability_traits(ability: Ability) -> Counter[str]:
    traits: Any = Counter(
        {word_for(("aim", Aim(ability.aim))): 1, "mana": min(ability.mana, 9) / 3}
    )
    traits.update({"reach": min(ability.reach, 9) / 3, "combinable": ability.is_combinable})
    for effect in islice(ability.effects, ability.length):
        verb = Verb(effect.verb)
        what = {Verb.GIVE: Stat, Verb.DAMAGE: Damage}.get(verb)
        name = word_for((verb, what(effect.what)) if what else verb)
        traits.update({name: 1, word_for((verb, Whom(effect.whom))): 1, "lasts": effect.lasts})
        traits.update({f"{name} amount": min(max(effect.amount, -9), 9) / 3})
    return traits  # type: ignore[no-any-return]


def _card_traits(kingdom: Kingdom, number: int) -> Traits:
    card, does = kingdom.cards[number], Counter[str]()
    for ability in each_bit(card.abilities | bool(card.on_purchase) << card.on_purchase):
        does.update(_ability_traits(kingdom.abilities[ability]))
    traits = {word_for(Type(card.type)): 1.0, "fountain": number == FOUNTAIN}
    traits |= at_least("gold", card.gold // 3, 7)
    for stat in Stat:
        traits |= at_least(word_for(stat), card.stats[stat], 8 if stat <= Stat.HEALTH else 2)
    return traits | {f"does {name}": does[name] for name in does} | identity_of(does)


class AllureEncoder(Encoder):
    features = FEATURES
    encode = staticmethod(encode)

    def relation(self, place: int, other: int) -> int:
        (column, y), (other_column, other_y) = (PLACES[at % HEXES] for at in (place, other))
        return _OFFSETS.index((abs(other_column - column), other_y - y))

    def bundles(self, setup: Setup) -> Iterator[tuple[int, Traits]]:
        for slot in setup.cards:
            kingdom, number = setup.record.kingdoms[slot // KINDS], slot % KINDS
            traits = _card_traits(kingdom, number)
            for role, name in enumerate(_ROLES):
                yield slot * _ROLE_COUNT + role, in_role(name, traits)
        for side, number in product(range(2), range(KINDS)):
            if (ability := setup.record.kingdoms[side].abilities[number]).length:
                own = dict(_ability_traits(ability))
                bundle = _ABILITY_BUNDLES - FIRST_BUNDLE + side * KINDS + number
                yield bundle, in_role("used", own | identity_of(own))

    def notes(self, setup: Setup) -> Notes:
        return Notes()


LEARNED = Learned(
    AllureEncoder(),
    Path(__file__).parent / "weights/learned.npz",
    Adaptation(games=4_000, rate=3e-4, minibatch_games=2, luck=1200),
    Effort(horizon=1, slope=0.01, spread=0.06, trust=2.0, doubt=1.0, indifference=0.003),
    {8: "lookahead", 32: "expert"},
    clumsiness=6.0,
)
LOOKAHEAD, EXPERT = map(LEARNED.with_budget, LEARNED.rungs)

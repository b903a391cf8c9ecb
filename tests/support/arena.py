"""Short games among plain cards, to show by playing whether one card's mechanisms take effect.

The players choose by a hash of each action, so a choice that changes nothing disturbs no other.
Two arenas differ only if a card ends a turn elsewhere or with other wounds, life or counters.
"""

import functools
from collections.abc import Callable

from sim.base.errors import RunawayError, located
from sim.games.summoner_wars import DUEL, SOLO
from sim.games.summoner_wars.board import SQUARES
from sim.games.summoner_wars.card_files.borrowed_abilities import with_ability
from sim.games.summoner_wars.card_files.entries import UNIT_CLASSES, card_of
from sim.games.summoner_wars.catalog import MAGIC_TOKEN, WALL, CardFacts
from sim.games.summoner_wars.engine.actions import PASS, Kind, kind_of
from sim.games.summoner_wars.engine.seats import square_seen_by
from sim.games.summoner_wars.engine.state import HORDE, NOBODY, PLAYER, Game, Phase, Pile
from sim.games.summoner_wars.hordes import idle_cards, lost_abilities
from sim.games.summoner_wars.table import Slot, lay_table
from sim.kernel.chance import derive
from sim.kernel.jit import compiled
from sim.kernel.kernels import kernel

FACTION = "Arena"
PLACE = "arena.toml"
SEATS = ("player", "horde", "first", "second")
_MOST_DECISIONS = 600
_BATCHES = (1, 3, 12, 50, 250)
_KNOBS = {"turn_limit": 7, "reshuffle": True, "magic_per_turn": 1, "moves_per_turn": 4}
_SOLO = {"breaches_allowed": 100, "summon_squares": "a1,f1,c4,d4", "horde.reserve": 0}
_SOLO |= {"horde.steps": 1, "horde.flank_blocks": False}
_SOLO |= {"horde.target_order": "below,middle,edge,above,summoner"}
_UNIT = {"attack": 2, "life": 3, "cost": 1, "range": "ranged", "ability": "Trial"}
SNARES = {"trait": "snares", "wounds": 1, "roll": 4}
KINDS = {
    **{rank: {"class": rank, **_UNIT} for rank in UNIT_CLASSES},
    "summoner": {"class": "summoner", **_UNIT, "life": 14, "cost": 0},
    "event": {"class": "event"},
    "wall event": {"class": "event", "wall": True, "life": 3},
    "side-pile wall": {"class": "wall", "life": 3},
    "vine": {"class": "wall", "life": 3},
}


def table_for(kind, mechanisms, **changes):
    """The card as a file holds it."""
    mechanisms = [SNARES] * (kind == "vine") + list(mechanisms)
    return {"name": "Subject", **KINDS[kind], **changes, "mechanism": mechanisms}


def read(table):
    """As a card file's card is read, with all its checks."""
    with located(f"{PLACE}, {table['name']}"):
        card = with_ability(PLACE, card_of(table | {"faction": FACTION}), None, [])
    return card.model_copy(update={"basis": "user"})


def unchecked(table):
    is_wall = table["class"] == "wall" or table.get("wall", False)
    return CardFacts.model_validate({"faction": FACTION, **table, "wall": is_wall})


def _card(name, kind, *mechanisms, **changes):
    return unchecked(table_for(kind, mechanisms, name=name, **changes))


def _played(*steps):
    return {"when": "played", "steps": steps}


_LEAVE = {"when": "any_time", "optional": True, "magic": 1}
_SUMMONER = _card("Chief", "summoner", ability="")
_VINE = _card("Vine", "vine")
_GRUNT = _card("Grunt", "common", range="melee", life=2, ability="")
_AGAIN = {"when": "after_attacking", "once_a_turn": True, "steps": [{"do": "attack"}]}
_BOWMAN = _card(
    "Bowman", "common", _AGAIN, attack=1, cost=2, life=2, ability="Twice", faction="Strangers"
)
_BRAND = [
    {"do": "add_counters", "all": {"half": "own"}, "counters": 1},
    {"do": "add_counters", "all": {"column": ["c", "e"]}, "counters": 2, "counter": "luck"},
    {
        "do": "grant",
        "all": {"half": "own"},
        "ability": "Brand",
        "gives": [{"trait": "extra_dice", "dice": 0}],
    },
]
_HERO = _card(
    "Hero",
    "champion",
    {"when": "turn_ends", "magic": 1, "steps": [{"do": "heal"}]},
    {
        "when": "after_attacking",
        "steps": [{"do": "transfer", "from": "discard", "pile": "beneath", "cards": 1}],
    },
    {"when": "any_turn_starts", "steps": _BRAND},
    {"when": "after_moved", "steps": [{"do": "roll", "roll": 6}, _BRAND[0]]},
    life=5,
    ability="Hoard",
)
_UNITS = {"is": ["unit"]}
_GROW = {"do": "grow", "to": {"adjacent": True, "of": _UNITS}}
_ENSNARE = {"do": "place", "pick": _UNITS, "to": {"on_vine": True}}
_DECK = [
    _GRUNT,
    _BOWMAN,
    _HERO,
    _card("Mutant", "mutation", ability=""),
    _card("Fence", "wall event", {"trait": "holds_enemies"}),
    *[_card("Sprout", "event", _played(_GROW, _GROW, _ENSNARE))] * 2,
    _card("Sting", "event", _played({"do": "wound", "pick": {}, "wounds": 1})),
    _card("Siege", "event", _played({"do": "wound", "all": {"is": ["wall"]}, "wounds": 1})),
    _card("Shove", "event", _played({"do": "move", "pick": _UNITS, "spaces": 2})),
    _card("Gust", "event", _played({"do": "force", "all": {}, "spaces": 1, "direction": "back"})),
    _card(
        "Net",
        "event",
        _played({"do": "attach", "pick": {"side": "enemy"}, "gives": [{"trait": "immobile"}]}),
        _LEAVE | {"steps": [{"do": "send", "pile": "discard"}]},
    ),
]


@functools.cache
def _variant(is_solo):
    variant = SOLO.variant(None, _KNOBS | _SOLO) if is_solo else DUEL.variant("classic", _KNOBS)
    return variant if is_solo else variant.with_knobs({"opening_handicap": False})


def _army(side, subject, is_solo):
    """In a duel the units start close together, and copies of the subject among them."""
    kind = subject.rank if subject else None
    summoner = subject if kind == "summoner" else _SUMMONER
    common = subject if kind in ("champion", "common") else _GRUNT
    is_wall_event = kind == "event" and subject.wall
    start = {"c3": summoner, "b4": common, "d4": common, "e4": _BOWMAN, "c4": _GRUNT, "e3": _HERO}
    start["d3"] = subject if is_wall_event else WALL
    deck = _DECK + [subject] * (0 if kind in (None, "summoner", "wall") else 3)
    slots = [Slot(card, side, Pile.DRAW + side) for card in deck]
    for name, card in start.items():
        if is_solo:
            slots.append(Slot(card, side, Pile.HAND if card is summoner else Pile.DRAW))
        else:
            slots.append(Slot(card, side, Pile.NOWHERE, square_seen_by(side, SQUARES[name])))
    slots += [Slot(_GRUNT, side, Pile.RESERVE + side)] * (side == PLAYER or not is_solo)
    slots += [Slot(_BOWMAN, side, Pile.STASH + side)]
    slots += [Slot(subject if kind == "wall" else _VINE, side, Pile.RESERVE + side)] * 4
    return slots + [Slot(MAGIC_TOKEN, NOBODY, Pile.MAGIC + side)] * 5


class Arena:
    def __init__(self, subject, seat):
        is_solo = seat in ("player", "horde")
        side = PLAYER if seat in ("player", "first") else HORDE
        slots = _army(PLAYER, subject if side == PLAYER else None, is_solo)
        if is_solo:
            horde = [_GRUNT, _BOWMAN, _HERO] * 2 + [subject if side == HORDE else _GRUNT] * 6
            slots += [Slot(card, HORDE, Pile.DRAW + HORDE) for card in horde]
        else:
            slots += _army(HORDE, subject if side == HORDE else None, is_solo)
        table = lay_table(_variant(is_solo), slots, HORDE if is_solo else NOBODY)
        warnings = [*lost_abilities(table), *idle_cards(table)] if is_solo else []
        self.is_warned_of = any("Subject" in warning for warning in warnings)
        self._game = table.game
        self._digests = []

    def _digest(self, batch):
        if batch == len(self._digests):
            kernels = compiled(SOLO.deal), compiled(SOLO.step)
            try:
                digest = compiled(_play)(self._game, *kernels, batch, _BATCHES[batch])
            except RunawayError:  # it sets itself off without end, of which its user is told
                digest = None
            self._digests.append(digest)
        return self._digests[batch]

    def differs_from(self, other):
        return any(self._digest(n) != other._digest(n) for n in range(len(_BATCHES)))


@kernel
def _choice(game: Game) -> int:
    best, most = PASS, -1
    moment = derive(
        game.policy_key, ((game.turn * 2 + game.active) * 2 + game.seat) * 32 + game.phase
    )
    for index in range(game.action_count):
        action = game.actions[index]
        # A use is known by its card alone, since the mechanisms' numbers differ between arenas.
        liking = (
            derive(moment, action & 0xFFFF if kind_of(action) == Kind.USE else action) & 0xFFFFF
        )
        if liking > most:
            best, most = action, liking
    return best


@kernel
def _with_cards(game: Game, digest: int) -> int:
    for card in range(1, game.card_count + 1):
        piece = game.pieces[card]
        state = (piece.extra_life * 64 + piece.wounds) * 2 + piece.side if piece.square else 0
        for kind in range(game.rules.counter_kinds if piece.square else 0):
            digest = (
                derive(digest, game.counters[card][kind]) if game.counters[card][kind] else digest
            )
        digest = derive(digest, (state * 64 + piece.square) * 32 + piece.pile)
    return digest


@kernel
def _play(
    game: Game,
    deal: Callable[[Game, int, int], None],
    step: Callable[[Game, int], None],
    seed: int,
    games: int,
) -> int:
    digest = 0
    for index in range(games):
        deal(game, seed, index)
        for _ in range(_MOST_DECISIONS):
            step(game, _choice(game))
            if game.outcome or game.phase == Phase.BETWEEN_TURNS:
                digest = _with_cards(game, digest)
            if game.outcome:
                break
    return digest

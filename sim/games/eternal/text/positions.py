"""Position files: the start of your turn, some actions, and Eremot's answer."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from sim.base.errors import InputError, located
from sim.base.knobs import Integer
from sim.base.limits import MOST_ACTIONS
from sim.base.names import fold, shorten
from sim.base.variants import Variant
from sim.contract import positions
from sim.contract.capabilities import Resolution
from sim.contract.game import GameType, Row
from sim.formats.files import Record, read_toml, validate_file
from sim.games.eternal.catalog import ANY_STARTER, Catalog
from sim.games.eternal.decks import OPEN, PLANS
from sim.games.eternal.engine.abilities import ability_at
from sim.games.eternal.engine.actions import Kind, ability_of, card_of, kind_of
from sim.games.eternal.engine.deal import deal
from sim.games.eternal.engine.state import EREMOT, MOST_LEVEL, YOU, Card, Outcome, Phase, Zone
from sim.games.eternal.engine.zones import put, restore, take_out
from sim.games.eternal.schema import STRENGTH, CardFacts, Number, Skills, within
from sim.games.eternal.table import Slot, Table, lay_table, pile_slots, stand_in_share
from sim.games.eternal.text.narration import ending, take
from sim.games.eternal.text.notation import phrases
from sim.games.eternal.vocabulary import Skill, mask_of, word_of, words_in
from sim.kernel.jit import compiled
from sim.kernel.structs import clone

FORMAT = 1
_MOST_IN_PLAY = 100
_Health = Annotated[int, within(Integer(1, 9999))]
_PILES = {"hand": Zone.HAND, "deck": Zone.DECK, "discard": Zone.DISCARD}
_FORGE_PILES = {"row": Zone.ROW, "forge": Zone.FORGE, "banished": Zone.BANISHED}
_AREAS = {"in_play": Zone.PLAY, "eremot_in_play": Zone.EREMOT_PLAY}
_ANSWERS = ("target", "else", "accept", "pass")


class _InPlay(Record):
    card: str
    strength: Annotated[int, within(STRENGTH)] | None = None
    defense: Number | None = None
    skills: Skills | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_a_name(cls, data: Any) -> Any:
        return {"card": data} if isinstance(data, str) else data


class Position(Record):
    format: Literal[1] = 1
    faction: str = OPEN
    level: Annotated[int, within(Integer(0, MOST_LEVEL - 1))] | None = None
    health: _Health | None = None
    eremot_health: _Health | None = None
    warp_tokens: Number | None = None
    seek_powers: Number | None = None
    mercenaries: Number | None = None
    hand: tuple[str, ...] = ()
    deck: tuple[str, ...] = ()
    discard: tuple[str, ...] = ()
    row: tuple[str, ...] = ()
    forge: tuple[str, ...] = ()
    banished: tuple[str, ...] = ()
    in_play: tuple[_InPlay, ...] = Field((), max_length=_MOST_IN_PLAY)
    eremot_in_play: tuple[_InPlay, ...] = Field((), max_length=_MOST_IN_PLAY)
    actions: tuple[str, ...] = Field((), max_length=MOST_ACTIONS)


def resolve(path: Path, variant: Variant, seed: int) -> Resolution:
    position = validate_file(Position, read_toml(path), path, FORMAT)
    with located(path):
        table = lay_position(position, variant, seed)
        lines = follow(table, position.actions)
    return Resolution(summary(table), [*lines, "", ending(table)])


def position_setup(
    eternal: GameType, path: Path, variant: Variant, seed: int
) -> positions.Position:
    position = validate_file(Position, read_toml(path), path, FORMAT)
    with located(path):
        table, plan, pending = lay_position(position, variant, seed), [], list(position.actions)
        game, start = table.game, clone(table.game)
        take(table, game.actions[0])
        turn = game.turn
        while pending and not game.outcome and game.turn == turn:
            waiting = len(pending)
            action = game.actions[_next_choice(table, pending)]
            plan += [action] * (len(pending) < waiting)
            take(table, action)
        _check_all_taken(table, pending)
    deck, share = eternal.as_deck(position.faction, variant), stand_in_share(table)
    facts = eternal, variant, deck, start, table.designs
    return positions.Position(*facts, stand_in_share=share, plan=tuple(plan), turn=turn)


def _find(catalog: Catalog, key: str, name: str) -> CardFacts:
    with located(key):
        card = catalog.names.find(name)
        if key in _AREAS and card.type not in ("unit", "relic"):
            raise InputError(f"{card.name} does not stay in play. Name a unit or a relic.")
        if card is ANY_STARTER or (card.pool == "token" and key not in _AREAS):
            raise InputError(f"{card.name} is not a card. Name one.")
    return card


def _either(given: int | None, otherwise: int) -> int:
    return otherwise if given is None else given


def lay_position(position: Position, variant: Variant, seed: int) -> Table:
    """Every card is dealt into the zone that it comes from, and then moved to its place."""
    placings = [
        (_find(variant.cards, key, entry if isinstance(entry, str) else entry.card), zone, entry)
        for key, zone in (_PILES | _FORGE_PILES | _AREAS).items()
        for entry in getattr(position, key)
    ]
    cards = [card for card, _, _ in placings if card.pool != "token"]
    slots = [Slot(c.name, Zone.FORGE if c.pool == "forge" else Zone.DECK) for c in cards]
    seek_powers = _either(position.seek_powers, variant["seek_power_count"])
    mercenaries = _either(position.mercenaries, variant["mercenary_count"])
    plan = PLANS.find(position.faction)["name"]
    table = lay_table(variant, plan, slots + pile_slots(variant, seek_powers, mercenaries))
    game = table.game
    compiled(deal)(game, seed, 0)
    _set_numbers(table, position)
    game.sizes[Zone.ROW] = 0
    next_card, next_token = 1, game.rules.first_token
    for facts, zone, entry in placings:
        if facts.pool == "token":
            card, next_token = next_token, next_token + 1
            game.pieces[card].design = table.design_named[facts.name]
            restore(game, game.pieces[card])
        else:
            card, next_card = next_card, next_card + 1
            take_out(game, card)
        put(game, card, zone)
        if isinstance(entry, _InPlay):
            _set_piece(table, card, entry)
    game.sizes[Zone.ROW], game.phase = game.rules.row_size, Phase.START
    for zone in (Zone.DECK, Zone.FORGE):
        game.stacked[zone] = game.sizes[zone]
    return table


def _set_numbers(table: Table, position: Position) -> None:
    game = table.game
    game.level = _either(position.level, game.level)
    game.warp_tokens = _either(position.warp_tokens, game.warp_tokens)
    for side, health in ((YOU, position.health), (EREMOT, position.eremot_health)):
        game.players[side].health = _either(health, game.players[side].health)
    if game.level >= game.rules.losing_level:
        raise InputError(f"level: at {game.level} the game is lost already. Give a lower one.")
    if len(position.row) > game.rules.row_size:
        raise InputError(f"row: it holds {game.rules.row_size} cards. Remove some.")


def _set_piece(table: Table, card: Card, entry: _InPlay) -> None:
    piece, is_unit = table.game.pieces[card], table.facts_of(card).is_unit
    if not is_unit and entry.model_fields_set != {"card"}:
        raise InputError(f"{entry.card} is a relic, with no numbers or skills. Give only its name.")
    piece.strength = _either(entry.strength, piece.strength)
    piece.defense = _either(entry.defense, piece.defense)
    if entry.skills is not None:
        piece.skills = mask_of(Skill[word.upper()] for word in entry.skills)
    piece.is_old_relic = not is_unit
    piece.is_attacker = is_unit and piece.zone == Zone.EREMOT_PLAY


def follow(table: Table, actions: Sequence[str], to_next_turn: bool = True) -> list[str]:
    """Where no listed action fits, a target is declined, a tie goes left, and you pass."""
    game, pending = table.game, list(actions)
    lines = take(table, game.actions[0])[2:] if game.phase == Phase.START else []
    turn = game.turn
    while not game.outcome and game.turn == turn and (pending or to_next_turn):
        lines += take(table, game.actions[_next_choice(table, pending)])
    _check_all_taken(table, pending)
    return lines


def _check_all_taken(table: Table, pending: list[str]) -> None:
    if pending and not table.game.outcome:
        raise InputError(
            f"actions: {shorten(pending[0])!r} never became legal. Check it against the rules."
        )


def _next_choice(table: Table, pending: list[str]) -> int:
    """Blocks may be listed in any order, since the engine asks for the strongest attacker first."""
    game, legal = table.game, phrases(table)
    places = {fold(phrase): place for place, phrase in enumerate(legal)}
    is_blocking = game.active == YOU and game.phase == Phase.BLOCK
    for action in pending if is_blocking else pending[:1]:
        if fold(action) in places:
            pending.remove(action)
            return places[fold(action)]
    verb = fold(pending[0]).partition("-")[0] if pending else ""
    is_main = game.active == YOU and game.phase == Phase.MAIN
    is_due = (
        verb in _ANSWERS if game.aiming else verb not in ("", "block", "send", "lose", "target")
    )
    if is_main and is_due:
        raise InputError(
            f"actions: {shorten(pending[0])!r} is not legal now. Choose from: {'; '.join(legal)}."
        )
    if is_main and not game.aiming and legal[0] != "pass":
        return next(place for place in range(len(legal)) if _is_forced(table, place))
    return 0


def _is_forced(table: Table, place: int) -> bool:
    action = table.game.actions[place]
    is_use = kind_of(action) == Kind.USE
    return is_use and ability_at(table.game, card_of(action), ability_of(action)).is_forced


def summary(table: Table) -> Row:
    game = table.game
    return {
        "outcome": word_of(Outcome(game.outcome)) if game.outcome else None,
        "level": game.level,
        "health": game.players[YOU].health,
        "eremot_health": game.players[EREMOT].health,
        "warp_tokens": game.warp_tokens,
        "seek_powers": game.sizes[Zone.SEEK_POWERS],
        "mercenaries": game.sizes[Zone.MERCENARIES],
        **{key: table.names_in(zone) for key, zone in (_PILES | _FORGE_PILES).items()},
        **{key: [_entry(table, c) for c in table.cards_in(zone)] for key, zone in _AREAS.items()},
    }


def _entry(table: Table, card: Card) -> Row:
    piece = table.game.pieces[card]
    numbers = {"strength": piece.strength, "defense": piece.defense}
    unit = numbers | {"skills": words_in(Skill, piece.skills)}
    return {"card": table.name_of(card), **(unit if table.facts_of(card).is_unit else {})}

"""What a solo scenario asks of the player, in words."""

from collections.abc import Iterator

from sim.cardkit.prose import series
from sim.games.summoner_wars.board import SQUARE_NAMES, row_of
from sim.games.summoner_wars.engine.state import PLAYER, Movement, Pile, Victory
from sim.games.summoner_wars.rule_fields import named
from sim.games.summoner_wars.table import Table
from sim.games.summoner_wars.wording.ability_text import reading_of
from sim.kernel.primitives import lowest_bit

_MOVES: dict[int, str] = {
    Movement.HUNT: "The horde hunts the summoner.",
    Movement.NEAREST: "Each horde unit makes for the nearest unit of the player's.",
}


def breach_row(table: Table) -> int:
    return row_of(lowest_bit(table.game.rules.back_rows[PLAYER])) + 1


def how_it_was_won(table: Table) -> str:
    rules = table.game.rules
    if rules.victory == Victory.SURVIVE:
        return "the player has held out"
    return (
        f"the boss, {table.name_of(rules.boss)}, is beaten"
        if rules.victory
        else "the horde is destroyed"
    )


def scenario_lines(table: Table, with_pieces: bool = False) -> Iterator[str]:
    """None for the scenario as written. A drawn board shows its pieces by itself."""
    rules, printed = table.game.rules, table.game.printed
    if rules.victory == Victory.SURVIVE:
        yield f"The player wins by surviving to the end of turn {rules.survive_turns}."
    if rules.boss:
        name, turn = table.name_of(rules.boss), printed[rules.boss].enters_on_turn
        goal = " The player wins by destroying it." * (rules.victory == Victory.BOSS)
        yield f"The boss, {name}, enters on turn {turn}.{goal}"
    if rules.horde_movement:
        yield _MOVES[rules.horde_movement]
    if rules.blocked:
        yield f"Nothing enters or shoots through {named(rules.blocked)}."
    for side, whose in enumerate(("The player", "The horde")):
        there = (
            c
            for c in table.cards
            if printed[c].starts_in == Pile.NOWHERE and printed[c].starts_for == side
        )
        pieces = (f"{table.name_of(c)} on {SQUARE_NAMES[printed[c].starts_on]}" for c in there)
        if with_pieces and (listed := series(pieces)):
            yield f"{whose} starts with {listed}."
    waves: dict[int, list[str]] = {}
    for card in table.cards:
        if printed[card].starts_in == Pile.WAITING and card != rules.boss:
            where = f" on {SQUARE_NAMES[at]}" if (at := printed[card].starts_on) else ""
            waves.setdefault(printed[card].enters_on_turn, []).append(table.name_of(card) + where)
    for turn, units in sorted(waves.items()):
        yield f"Turn {turn} also brings {series(units)}."
    rule_cards = [card for card in table.cards.values() if card.is_rule]
    yield from dict.fromkeys(f"{card.name}: {reading_of(card)}" for card in rule_cards)

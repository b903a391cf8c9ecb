"""The cards that a solo game starts with (S1-S3), and whether its scenario can be played."""

from sim.base.errors import InputError
from sim.base.variants import Variant
from sim.contract.game import Deck
from sim.games.summoner_wars.board import Squares, bit
from sim.games.summoner_wars.catalog import MAGIC_TOKEN, WALL, CardFacts, Faction
from sim.games.summoner_wars.decks.deck import retail_deck
from sim.games.summoner_wars.engine.deal import clear_table
from sim.games.summoner_wars.engine.state import HORDE, NOBODY, PLAYER, Pile, Rules, Victory
from sim.games.summoner_wars.hordes import boss_of, boss_slots, dealt_horde, scripted_slots
from sim.games.summoner_wars.rule_fields import named
from sim.games.summoner_wars.scenario_parts import NONE, Standing, parts_in
from sim.games.summoner_wars.setups import placings_of, reachable_from
from sim.games.summoner_wars.standing import Layout, rule_slots
from sim.games.summoner_wars.table import Slot, Table, lay_table, stock, summoner_in
from sim.kernel.structs import clone


def starting_table(variant: Variant, chosen: Deck | str) -> Table:
    """A faction's name stands for its retail deck."""
    if isinstance(chosen, str):
        chosen = retail_deck(chosen, variant.cards)
    check_goal(variant)
    faction = variant.cards.home_of(chosen.faction, chosen.cards)
    slots = [
        *_players_slots(variant, chosen, faction),
        *(Slot(card, HORDE, Pile.DRAW + HORDE, dealt_as=old) for card, old in dealt_horde(variant)),
        *[Slot(MAGIC_TOKEN, NOBODY, Pile.MAGIC + PLAYER)] * variant["starting_magic"],
        *(Slot(card, PLAYER, Pile.RESERVE + PLAYER) for card in solo_stock(variant, faction)),
        *boss_slots(variant),
        *scripted_slots(variant),
        *rule_slots(variant),
    ]
    layout = Layout(variant, faction, slots)
    layout.add_board("scenario.board: ", parts_in(Standing, variant["scenario.board"]))
    _check_pieces(layout)
    table = lay_table(variant, layout.slots)
    if layout.places:
        game = clone(table.game)
        clear_table(game, 0, 0)
        layout.lay_out(table, game)
    _leave_room_to_start(table.game.rules, layout)
    _check_horde(variant, table.game.rules, layout.slots)
    return table


def _players_slots(variant: Variant, chosen: Deck, faction: Faction) -> list[Slot]:
    """The summoner comes first. With S34 its square is the only one to start on."""
    summoner = summoner_in(chosen)
    deck = [(c, old) for c, old in chosen.dealt_cards() if c is not summoner and old is not WALL]
    walls = [(card, old) for card, old in chosen.dealt_cards() if old is WALL]
    walls.sort(key=lambda wall: wall[0] is WALL)  # what replaces a wall is kept before any wall
    deck += (walls + [(WALL, WALL)] * variant["walls_kept"])[: variant["walls_kept"]]
    placings = {} if variant["starting_units"] == NONE else placings_of(variant, faction, summoner)
    slots = [Slot(summoner, PLAYER, Pile.HAND + PLAYER, *placings.get(summoner.full_name, ()))]
    for card, old in deck:
        if card is not WALL and (squares := placings.get(card.full_name)):
            slots.append(Slot(card, PLAYER, Pile.NOWHERE, squares.pop(0), old))
        else:
            slots.append(Slot(card, PLAYER, Pile.DRAW + PLAYER, dealt_as=old))
    return slots + [Slot(WALL, PLAYER, Pile.NOWHERE, at) for at in placings.get(WALL.full_name, ())]


def solo_stock(variant: Variant, faction: Faction) -> list[CardFacts]:
    return [card for card in stock(variant, faction) if variant["created_walls"] or not card.wall]


def check_goal(variant: Variant) -> None:
    victory, limit = variant["victory"], variant["turn_limit"]
    if victory == "boss" and not boss_of(variant):
        raise InputError("victory=boss needs a boss. Name a unit with horde.boss.")
    knob = "survive_turns" if victory == "survive" else "horde.boss_turn"
    earliest = variant[knob] + (victory != "survive")  # the player's first answer to the boss
    if (victory == "survive" or boss_of(variant)) and earliest > limit:
        raise InputError(
            f"this scenario cannot be won: {knob}={variant[knob]}, but turn_limit={limit} calls "
            f"the game off before. Lower {knob}, or raise turn_limit."
        )


def _check_pieces(layout: Layout) -> None:
    for card, place in layout.places.items():
        slot = layout.slots[card - 1]
        if slot.card.rank == "summoner" and slot.side == PLAYER:
            raise InputError(
                f"{place}: the player's summoner comes with the deck. Place it with start_square."
            )


def _standing(slots: list[Slot], side: int | None = None) -> Squares:
    there = (slot for slot in slots if slot.pile == Pile.NOWHERE)
    return sum(
        {bit(s.square) for s in there if side is None or (s.side == side and s.card.is_unit)}
    )


def _leave_room_to_start(rules: Rules, layout: Layout) -> None:
    if square := layout.slots[0].square:
        rules.start_squares = bit(square)
    if not rules.start_squares & ~_standing(layout.slots):
        raise InputError(
            f"scenario.board: its pieces take {named(rules.start_squares)}, where the summoner "
            "is to start. Move a piece, or change start_square."
        )
    rules.start_squares &= ~_standing(layout.slots)


def _check_horde(variant: Variant, rules: Rules, slots: list[Slot]) -> None:
    if breaching := _standing(slots, HORDE) & rules.back_rows[PLAYER]:
        raise InputError(
            f"scenario.board: a horde unit on {named(breaching)} has already broken through (S8). "
            "Put it on a higher row."
        )
    if rules.victory == Victory.SURVIVE:
        return
    if not rules.horde_size and variant["horde.faction"] == NONE:
        raise InputError(
            "horde.faction=none leaves no horde. Add a boss, a [[wave]] or a [[board]]."
        )
    waiting = [slot for slot in slots if slot.pile == Pile.WAITING]
    if rules.victory == Victory.CLEAR and waiting:
        _check_all_enter(variant, slots, max(slot.turn for slot in waiting))
    entries = (
        rules.entry_squares
        | _standing(slots, HORDE)
        | sum({bit(s.square) for s in waiting if s.square})
    )
    if apart := entries & ~reachable_from(rules.start_squares, rules.blocked):
        raise InputError(
            f"this scenario cannot be won: blocked_squares leaves no way from the player's half "
            f"to the horde on {named(apart)}. Open a way, or change horde.entry_columns."
        )


def _check_all_enter(variant: Variant, slots: list[Slot], last_turn: int) -> None:
    if last_turn >= variant["turn_limit"]:
        raise InputError(
            f"this scenario cannot be won: a [[wave]] enters on turn {last_turn}, and turn_limit="
            f"{variant['turn_limit']} calls the game off before the answer. Raise turn_limit."
        )
    sizes = variant["horde.waves"] or (variant["horde.wave"], variant["horde.late_wave"])
    if not any(sizes) and any(slot.pile == Pile.DRAW + HORDE for slot in slots):
        raise InputError(
            "this scenario cannot be won: its waves are of 0, so the horde's piles never empty "
            "(S7). Set horde.faction=none, or another victory."
        )

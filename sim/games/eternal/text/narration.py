"""Tells a game from the engine's journal."""

from collections import Counter
from collections.abc import Iterator

from sim.contract.capabilities import Chooser
from sim.contract.game import Setup
from sim.games.eternal.engine.abilities import is_throne_uncovered
from sim.games.eternal.engine.actions import Action
from sim.games.eternal.engine.combat import BlockStep
from sim.games.eternal.engine.journal import Event
from sim.games.eternal.engine.machine import step
from sim.games.eternal.engine.state import EREMOT, MOST_ENTRIES, YOU, Card, Entry, Outcome, Zone
from sim.games.eternal.engine.zones import Purpose
from sim.games.eternal.table import Table
from sim.games.eternal.text.notation import PLAYERS
from sim.games.eternal.text.words import facts_of, title_of
from sim.games.eternal.vocabulary import Influence, Skill, words_in
from sim.kernel.jit import compiled

_WHOSE = ("your", "Eremot's")
_WHY_PLAYED = {
    Purpose.VANGUARD: "as its Vanguard",
    Purpose.ROW: "from the row",
    Purpose.EREMOT_DRAW: "for a draw",
}
_WHY_BLOCKED = {
    BlockStep.ENDURANCE: "step 1, Endurance",
    BlockStep.DEFENSE: "step 2, Defense",
    BlockStep.REWARDS: "step 3, a reward for damage",
    BlockStep.SURVIVAL: "step 4, to survive",
}
_EFFECTS = {
    "power": "+{amount} power",
    "health": "+{amount} health",
    "lose_health": "-{amount} health",
    "damage": "{amount} damage to {player}",
    "draw": "draw {amount}",
    "tokens": "{amount} {token}",
    "refresh": "the Warp tokens return",
    "voidbind": "banishes {other}",
    "acquire": "acquires {other}",
    "banish_row": "banishes {other} from the row",
    "show_influence": "shows {influence}",
    "strengthen": "+{amount} strength for {touched}",
    "weaken": "-{amount} strength for {touched}",
    "defend": "+{amount} Defense for {touched}",
    "grant": "{skill} for {touched}",
    "strip": "no {skill} for {touched}",
}
_ENDINGS = {
    Outcome.WIN: "You win on turn {turn}, with {health} health.",
    Outcome.HEALTH: "You lose on turn {turn}: your health is gone. Eremot has {eremot} left.",
    Outcome.LEVEL_LIMIT: "You lose on turn {turn}: Eremot, with {eremot} left, is level {level}.",
    Outcome.TURN_LIMIT: "The game is called off after turn {turn}.",
}
_DETAILS = (Event.AMOUNT, Event.PICK, Event.TOUCH, Event.DESTROYED)


def narrate(setup: Setup, seed: int, index: int, choose: Chooser) -> Iterator[str]:
    table = Table(setup.dealt(seed, index), dict(setup.cards))
    if share := setup.stand_in_share:
        yield f"{share:.1%} of the cards are stand-ins of our own making, not the printed ones."
    yield ""
    while not table.game.outcome:
        yield from take(table, choose(table.game))
    yield from ("", ending(table))


def take(table: Table, action: Action) -> list[str]:
    """What happens up to the next decision, with the table whenever your turn has begun."""
    game = table.game
    turn, game.keeps_journal = game.turn, True
    compiled(step)(game, action)
    is_new_turn = game.turn > turn and not game.outcome
    return [*take_lines(table), *(describe_table(table) if is_new_turn else ())]


def take_lines(table: Table) -> list[str]:
    """What has happened since the last call."""
    game = table.game
    lines = lines_of(table, [game.journal[place] for place in range(game.entry_count)])
    lines += ["  (More happens than can be told.)"] * (game.entry_count == MOST_ENTRIES)
    game.entry_count = 0
    return lines


def lines_of(table: Table, entries: list[Entry]) -> list[str]:
    groups: list[list[Entry]] = []
    for entry in entries:
        is_next_draw = groups and entry.event == groups[-1][0].event == Event.DRAW
        if entry.event in _DETAILS or is_next_draw:
            groups[-1].append(entry)
        else:
            groups.append([entry])
    return [line for group in groups for line in _tell(table, group).split("\n")]


def _name(table: Table, design: int) -> str:
    return table.designs[design].name if design else ""


def _tell(table: Table, group: list[Entry]) -> str:
    entry = group[0]
    name, number = _name(table, entry.design), entry.number
    match entry.event:
        case Event.TURN:
            return f"\nTurn {number}" if entry.side == YOU else "\nEremot's turn"
        case Event.BUY | Event.WARP:
            return f"  You {Event(entry.event).name.lower()} {name} for {number}."
        case Event.PLAY:
            return f"  You play {name}."
        case Event.EREMOT_PLAY:
            facts = ", ".join(
                facts_of(table.designs[entry.design].model_copy(update={"copies": 1}))
            )
            return f"  Eremot plays {name} ({facts}) {_WHY_PLAYED[Purpose(number)]}."
        case Event.DRAW:
            return f"  You draw {_counted([_name(table, each.design) for each in group])}."
        case Event.SHUFFLE:
            return f"  You shuffle, and Eremot rises to level {number}."
        case Event.REBUILD:
            return f"  {number} banished cards become the forge deck."
        case Event.THRONE:
            return "  The Throne is uncovered."
        case Event.BLOCK if entry.side == YOU:
            return f"  You block {_name(table, entry.other)} with {name}."
        case Event.BLOCK:
            why = _WHY_BLOCKED[BlockStep(number)]
            return f"  Eremot blocks {_name(table, entry.other)} with {name} ({why})."
        case Event.HIT:
            return f"  {name} hits {PLAYERS[1 - entry.side]} for {number}."
        case Event.LIFESTEAL:
            return f"    Lifesteal: +{number} health."
    return f"    {name}: {_effect(table, group)}."


def _effect(table: Table, group: list[Entry]) -> str:
    entry = group[0]
    ability = table.designs[entry.design].abilities[entry.number]
    numbers = {each.event: each.number for each in group}
    picked = numbers.get(Event.PICK, 0)

    def cards(event: Event) -> str:
        found = (each for each in group[::-1] if each.event == event)
        return _counted([f"{_WHOSE[each.side]} {_name(table, each.design)}" for each in found])

    victim = picked % 2 if ability.target == "player" else 1 - entry.side
    deed = _EFFECTS.get(ability.do, "").format(
        amount=numbers.get(Event.AMOUNT, 0),
        player="both" if ability.target == "both_players" else PLAYERS[victim],
        token=ability.token,
        other=_name(table, entry.other),
        influence=Influence(picked).name.title(),
        touched=cards(Event.TOUCH) or "no unit",
        skill=title_of(ability.skill or ""),
    )
    destroyed = cards(Event.DESTROYED)
    parts = ["banishes itself" * ability.banishes_this, deed, destroyed and f"destroys {destroyed}"]
    return "; ".join(filter(None, parts)) or "destroys nothing"


def _counted(names: list[str]) -> str:
    return "; ".join(name + f" x{count}" * (count > 1) for name, count in Counter(names).items())


def _in_play(table: Table, card: Card) -> str:
    piece = table.game.pieces[card]
    facts = [
        str(piece.strength) if piece.strength else table.facts_of(card).type,
        *[f"Defense +{piece.defense}"] * bool(piece.defense),
        *map(title_of, words_in(Skill, piece.skills)),
    ]
    return f"{table.name_of(card)} ({', '.join(facts)})"


def describe_table(table: Table) -> Iterator[str]:
    game = table.game
    seek_powers = f"{game.sizes[Zone.SEEK_POWERS]} Seek Power on the Throne"
    yield (
        f"  | Health {game.players[YOU].health}, Eremot {game.players[EREMOT].health}. "
        f"Level {game.level}. Warp tokens {game.warp_tokens}. Deck {game.sizes[Zone.DECK]}, "
        f"discard {game.sizes[Zone.DISCARD]}. "
        f"{'The Throne is uncovered' if is_throne_uncovered(game) else seek_powers}."
    )
    row = map(table.facts_of, table.cards_in(Zone.ROW))
    lists = {
        "Row": "; ".join(f"{card.name} ({card.cost}{', Warp' * card.warp})" for card in row),
        "Eremot's cards": _counted([_in_play(table, c) for c in table.cards_in(Zone.EREMOT_PLAY)]),
        "Your cards": _counted([_in_play(table, card) for card in table.cards_in(Zone.PLAY)]),
        "Hand": _counted(table.names_in(Zone.HAND)),
    }
    yield from (f"  | {title}: {cards}." for title, cards in lists.items() if cards)


def ending(table: Table) -> str:
    game = table.game
    health, eremot = (game.players[side].health for side in (YOU, EREMOT))
    text = _ENDINGS.get(Outcome(game.outcome), "The game goes on.")
    return text.format(turn=game.turn, health=health, eremot=eremot, level=game.level)

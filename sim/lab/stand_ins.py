"""Finds out whether a result rests on one stand-in: a card of our own making that decides it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from sim.ai.players import Entry, Rival, find_player
from sim.ai.scripted.policy import ScriptedPolicy
from sim.batch.defaults import ASIDE, DEFAULT_POLICY
from sim.batch.jobs import Arm
from sim.contract.capabilities import HasDecks
from sim.contract.game import BLANK, FIELD, STAND_IN, TOGETHER, Row, Setup
from sim.lab.arms import reseated, swapped_automaton, swapped_deck, varied
from sim.lab.lab import Lab
from sim.lab.lineup import deck_label, usual_games
from sim.stats.estimates import WINS_PLACE, difference, mean

FEWEST_GAMES = 100  # a row; a smaller run is a trial, and the check would take far longer than it
DECISIVE = 0.15  # the change in win rate without the card
# Successive halving: the games that each card plays, how many go on, and the change that they need.
_ROUNDS = ((24, 6, 0.08), (72, 2, 0.1), (120, 1, 0.12))
_CONFIRMING_GAMES = 400
_MOST_OPPONENTS = 4
_Name = tuple[str, str]  # a faction and a deck
_Change = Callable[[Entry], Entry]


def mark_stand_ins(lineup: Sequence[Entry], lab: Lab, rows: list[Row]) -> None:
    """Gives each row `rests_on`: a sentence for each such card, or None if it was not checked."""
    if not rows or not any(entry.setup.stand_in_share for entry in lineup):
        return
    for row in rows:
        row["rests_on"] = None
    if max(row["games"] for row in rows) < FEWEST_GAMES:
        return
    found = {}
    for name, arm in _subjects(lineup):
        question = ["stand-ins", arm.fingerprints]
        if told := lab.runner.remembered(question, partial(_decisive, lab, arm)):
            found[name] = _sentence(arm, told)
    for row in rows:
        row["rests_on"] = [text for name, text in found.items() if _plays_in(name, row)]


def _plays_in(name: _Name, row: Row) -> bool:
    """A pooled side lists its factions and its decks, with commas."""
    sides = [(row["faction"], row["deck"]), (row.get("opponent", ""), row.get("opponent_deck", ""))]
    return any(
        factions in (FIELD, TOGETHER)
        or (f", {name[0]}, " in f", {factions}, " and f", {name[1]}, " in f", {decks}, ")
        for factions, decks in sides
    )


def _subjects(lineup: Sequence[Entry]) -> Iterator[tuple[_Name, Arm]]:
    """Each deck of either side, with its first player, against the other decks that it meets."""
    fields: dict[_Name, dict[_Name | None, Entry]] = {}
    for entry in [*lineup, *(_from_other_side(entry) for entry in lineup if entry.rival)]:
        other = _name(entry.setup.other_side()) if entry.rival else None
        if other != _name(entry.setup):
            fields.setdefault(_name(entry.setup), {}).setdefault(other, entry)
    for name, field in fields.items():
        yield name, Arm(tuple(map(_quickly_played, list(field.values())[:_MOST_OPPONENTS])))


def _name(setup: Setup) -> _Name:
    return setup.faction, setup.deck.name


def _from_other_side(entry: Entry) -> Entry:
    setup, player, rival = entry
    assert rival is not None
    return Entry(rival.exchanged.other_side(), rival.player, Rival(player, setup.other_side()))


def _quickly_played(entry: Entry) -> Entry:
    """A search would take minutes over these games, and a user's code need not expect a blank."""
    setup, player, rival = entry
    policies = [player.policy, *([rival.player.policy] if rival else [])]
    if not usual_games(entry) and not any(isinstance(p, ScriptedPolicy) for p in policies):
        return entry
    if rival:
        rival = rival._replace(player=find_player(DEFAULT_POLICY, setup.other_side()))
    return Entry(setup, find_player(DEFAULT_POLICY, setup), rival)


def _removals(setup: Setup) -> dict[str, _Change]:
    """For each stand-in that the game can be played without, blanks in place of all its copies."""
    game, variant = HasDecks.of(setup.game), setup.variant
    invented = {card["name"] for card in game.cards(variant.cards) if card["basis"] == STAND_IN}
    held = invented.intersection([*game.replaceable(setup), *game.automaton_cards(variant)])
    return {name: partial(_without, name) for name in sorted(held)}


def _without(name: str, entry: Entry) -> Entry:
    game, variant, deck = HasDecks.of(entry.setup.game), entry.setup.variant, entry.setup.deck
    own, theirs = (
        [(name, BLANK)] * names.count(name)
        for names in (game.card_names(deck), game.automaton_cards(variant))
    )
    if own:
        deck = swapped_deck(game, variant.cards, deck, own)
    return reseated(entry, swapped_automaton(game, variant, theirs), deck)


def _decisive(lab: Lab, arm: Arm) -> Row | None:
    """The stand-in that moves the rate most, if fresh games confirm that it moves it far."""
    others = {name: varied(arm, change) for name, change in _removals(arm.entries[0].setup).items()}
    lead, first = dict.fromkeys(others, 0), ASIDE
    for games, kept, least in _ROUNDS:
        if not lead:
            break
        indices = range(first, first := first + arm.indices_for(games))
        base, *totals = lab.search([arm, *map(others.__getitem__, lead)], indices)
        for name, without in zip(lead, totals, strict=True):
            lead[name] += base.tally.wins - without.tally.wins
        best = sorted(lead, key=lambda name: -abs(lead[name]))[:kept]
        needed = least * (first - ASIDE) * arm.games_an_index
        lead = {name: lead[name] for name in best if abs(lead[name]) >= needed}
    if not lead:
        return None
    (card,) = lead
    fresh = range(first, first + arm.indices_for(_CONFIRMING_GAMES))
    base, without = lab.search([arm, others[card]], fresh)
    change = difference(base, without, WINS_PLACE)
    if abs(change.value) < DECISIVE or change.low <= 0 <= change.high:
        return None
    rates = {"with": mean(base, WINS_PLACE), "without": mean(without, WINS_PLACE)}
    return {"card": card, **rates, "games": base.tally.games, **change.named("delta")}


def _sentence(arm: Arm, found: Row) -> str:
    setup, player, _ = arm.entries[0]
    others = [deck_label(entry.setup.other_side()) for entry in arm.entries if entry.rival]
    against = f"against {' and '.join(others)}, " * bool(others)
    return (
        f"The result of {deck_label(setup)} rests on one stand-in, {found['card']}: {against}"
        f"played by {player.name}, it won {found['with']:.0%} of {found['games']} other games with "
        f"it and {found['without']:.0%} without (a change of {100 * found['ci_low']:+.0f} to "
        f"{100 * found['ci_high']:+.0f} points)."
    )

"""What `learned` does badly with each faction: `make blind-spots`."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

import sim
from sim.batch.game_loop import Match
from sim.contract.game import Row
from sim.contract.registry import find_game
from sim.findings.words import interval, percent
from sim.lab.lineup import line_up

GAMES = {"solo": 500, "duel": 30, "second-edition": 200, "eternal": 4000, "allure": 400}  # a row
_RARELY = 0.01
_FEWEST_CHANCES = 100


def _is_for_sale(card: Row) -> bool:
    """Not a token, a starter or a tower, nor a hero, who fights without being bought."""
    if "bought" not in card or (card.get("attacks") and not card["bought"]):
        return False
    return bool(card["copies"] and card.get("pool", "forge") in ("forge", "throne"))


def unused_cards(cards: Sequence[Row], games: int) -> Iterator[str]:
    """Those that it takes in under 1 chance of 100."""
    for card in cards:
        if card.get("side", "player") != "player":
            continue
        chances = {"played": card.get("drawn", 0), "used": card.get("offered", 0)}
        for deed, count in (chances | {"bought": games * _is_for_sale(card)}).items():
            if count >= _FEWEST_CHANCES and card[deed] < _RARELY * count:
                yield f"{card['card']} ({deed} {card[deed]} times in {count:,})"


def is_thrown(match: Match, index: int) -> bool:
    """Seat 0's action lost the game at once, where doing nothing would have outlasted the turn."""
    seating = match.seatings[0]
    record, choose = seating.setup.dealt(0, index), seating.chooser()
    taken = []
    while not record.outcome:
        taken.append((record.seat, choose(record)))
        seating.step(record, taken[-1][1])
    if record.outcome == 1 or taken[-1][0] != 0:
        return False
    record = seating.setup.dealt(0, index)
    for _, action in taken[:-1]:
        seating.step(record, action)
    turn = record.turn
    while not record.outcome and record.turn == turn:
        seating.step(record, record.actions[0])
    return bool(record.outcome <= 1)


def _thrown_games(game: str, faction: str, games: int) -> list[str]:
    """As the options that `talus replay` takes."""
    lineup = line_up(game, None, None, faction, "learned")
    thrown = []
    for entry in lineup:
        match, seats = Match(*entry), entry.setup.game.seats
        against = f'--opponent "{entry.setup.opponent.faction}" ' if entry.setup.opponent else ""
        indices = range(-(-games // len(lineup)))
        thrown += [f"{against}--index {n * seats}" for n in indices if is_thrown(match, n)]
    return thrown


def _counter(game: str, faction: str, games: int) -> str:
    """A player that trains only against the faction, with every deck."""
    with tempfile.TemporaryDirectory() as folder:
        table = sim.tune(
            Path(folder) / "counter.json",
            game=game,
            opponent=faction,
            games=games,
            shared=True,
            policy="learned",
        )
    rows = {row["policy"]: row for row in table.attrs["standings"]}
    return ", ".join(
        f"{name} {percent(rows[name]['win_rate'])} ({interval(rows[name])})"
        for name in ("before", "after")
    )


def blind_spots(
    game: Annotated[list[str] | None, typer.Option(help="Default: all.")] = None,
    watched: Annotated[int, typer.Option(min=1, help="A faction's games, for thrown ones.")] = 160,
    counter: Annotated[int, typer.Option(min=0, help="The games that a counter trains.")] = 20_000,
) -> None:
    """For each faction: unused cards, stand-offs, thrown games, and what a counter gains."""
    for name in game or GAMES:
        table = sim.run(game=name, games=GAMES[name], cards=True)
        for use in table.attrs["card_use"]:
            faction, rows = use["faction"], table[table.faction == use["faction"]]
            stalled = [ends.get("turn_limit", 0) for ends in rows.outcomes]
            thrown = _thrown_games(name, faction, watched)
            lines = [
                f"unused: {', '.join(unused_cards(use['cards'], use['games'])) or 'none'}",
                f"stand-offs: {sum(stalled)} of {use['games']:,}, and {max(stalled)} in one row",
                f"thrown: {len(thrown)} of about {watched}. {'; '.join(thrown[:3])}",
            ]
            if counter and find_game(name).seats > 1:
                lines.append(f"a counter wins: {_counter(name, faction, counter)}")
            print(f"{name}, {faction}", *lines, sep="\n  ", flush=True)


if __name__ == "__main__":
    typer.run(blind_spots)

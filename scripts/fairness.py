"""How far a default `compare` lands from one that adapted at length: `make fairness`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

import sim
from sim.ai.learned.policy import Learned
from sim.contract.registry import find_game, policies_for

_STORMCALLER = {"card_files": Path(__file__).parents[1] / "docs/examples/stormcaller.toml"}
Change = dict[str, Any]


def _knobs(faction: str, *tweaks: str) -> Iterator[Change]:
    for tweak in tweaks:
        pairs = (each.partition("=") for each in tweak.split(" and "))
        yield {"faction": faction, "tweak": {name: value for name, _, value in pairs}}


def _against(opponent: str, *changes: Change) -> Iterator[Change]:
    return (change | {"opponent": opponent} for change in changes)


CHANGES: dict[str, list[Change]] = {
    "solo": [
        *_knobs("Vanguards", "cards.vanguards.priest.attack=3 and cards.vanguards.priest.cost=0"),
        *_knobs("Shadow Elves", "horde.steps=3", "cards.shadow-elves.scout.attack=4"),
        *_knobs("Guild Dwarves", "moves_per_turn=6", "breaches_allowed=5"),
        *_knobs("Cloaks", "cards.cloaks.gunner.life=4"),
        *_knobs("Tundra Orcs", "horde.pays_off=true"),
        {"faction": "Shadow Elves", "swap": "Malidala=Kuldrid"},
        {"faction": "Phoenix Elves", "swap": "Maelena=Stormcaller", **_STORMCALLER},
    ],
    "duel": [
        *_against(
            "Shadow Elves",
            *_knobs("Cloaks", "cards.cloaks.gunner.life=4", "hit_on=5", "fire_range=6"),
            *_knobs("Vanguards", "cards.vanguards.archangel.cost=2", "starting_magic=12"),
            *_knobs("Benders", "attacks_per_turn=6"),
            {"faction": "Phoenix Elves", "swap": "Maelena=Stormcaller", **_STORMCALLER},
            {"faction": "Cloaks", "swap": "Dagger=Malevolence"},
        )
    ],
    "second-edition": [
        *_against(
            "Polar Dwarves",
            *_knobs(
                "Breakers", "cards.breakers.deceiver.strength=4", "cards.breakers.kalal.cost=3"
            ),
            *_knobs("Vanguards", "cards.vanguards.citadel-knight.cost=5", "fire_range=5"),
            *_knobs("Cave Goblins", "moves_per_turn=5", "magic_per_kill=3"),
        )
    ],
    "eternal": [
        *_knobs("Open", "losing_level=4", "warp_tokens=6", "player_health=12", "hand_size=8"),
        *_knobs("Fire", "eremot_health=50", "forge_row_size=3", "power_threshold=3"),
        *_knobs("Time", "cards.veteran-mercenary.strength=6"),
    ],
    "allure": [
        *_against(
            "Sylvan",
            *_knobs("Gath", "cards.gath.grunt.power=5", "cards.gath.cave-troll.gold=4"),
            *_knobs("Gath", "fountain.health=8", "round_income=12", "hero_bounty_bonus=15"),
            *_knobs("Arengard", "starting_gold=30", "market_size=8", "hex_income=4"),
        )
    ],
}


GAMES = {
    "solo": 3000,
    "duel": 3000,
    "second-edition": 4000,
    "eternal": 20_000,
    "allure": 4000,
}  # for each side


class Delta(NamedTuple):
    """A change of the win rate with its 95% interval, in points."""

    mean: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.mean:+.1f} ({self.low:+.1f} to {self.high:+.1f})"


def deltas_of(game: str, change: Change, games: int, times: int) -> Iterator[Delta]:
    """By default, and with so many times the default's budget."""
    learned = policies_for(find_game(game)).find("learned")
    assert isinstance(learned, Learned)
    for budget in (None, times * learned.adaptation.games):
        table = sim.compare(game=game, games=games, retune_games=budget, **change)
        yield Delta(*(100 * table[column][0] for column in ("delta", "ci_low", "ci_high")))


def fairness(
    game: Annotated[list[str] | None, typer.Option(help="Default: all.")] = None,
    first: Annotated[int | None, typer.Option(min=1, help="Only so many of each game.")] = None,
    games: Annotated[int | None, typer.Option(min=1, help="For each side.")] = None,
    times: Annotated[int, typer.Option(min=1, help="The long budget, over the default.")] = 4,
) -> None:
    """Compare each change twice: with the default adaptation, and with a long one."""
    worst = 0.0
    for name in game or CHANGES:
        for change in CHANGES[name][:first]:
            usual, long = deltas_of(name, change, games or GAMES[name], times)
            worst = max(worst, gap := abs(usual.mean - long.mean))
            what = f"{name}, {change['faction']}, {change.get('tweak') or change['swap']}"
            print(f"{what}: {usual} by default, {long} at length, gap {gap:.1f}", flush=True)
    print(f"The largest gap is {worst:.1f} points.")


if __name__ == "__main__":
    typer.run(fairness)

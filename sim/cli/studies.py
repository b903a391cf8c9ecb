"""The commands that are studies, each with the options that are its own."""

from typing import Annotated

from typer import Option

from sim.batch.defaults import CALIBRATION_BUDGET, OPTIMIZATION_BUDGET
from sim.cli import options
from sim.cli.shared import study_command

Vary = Annotated[
    list[str] | None,
    Option(
        metavar="KNOB=VALUES",
        help="Such as horde.wave=1..4, turn_limit=10..50:10 or hit_on=2,4. A knob alone takes "
        "all its values. Repeatable.",
    ),
]


@study_command
def run(
    cards: Annotated[
        bool, Option("--cards", help="Also count what each card and each ability did.")
    ] = False,
) -> None:
    """Measure win rates by faction or deck."""


@study_command
def compare(
    tweak: options.Tweaks = None,
    swap: options.Swaps = None,
    tweak_rules: options.TweakRules = None,
    tweak_deck: options.TweakDeck = None,
    tweak_policy: options.TweakPolicy = None,
) -> None:
    """Play a baseline and a tweak on the same seeds.

    All the tweak and swap options apply together. The other options describe the baseline.
    """


@study_command
def sweep(vary: Vary = None) -> None:
    """Measure every value of one or two knobs."""


@study_command
def calibrate(
    vary: Vary = None,
    target: Annotated[
        list[str] | None,
        Option(
            metavar="RATE",
            help="Such as 50% (the default), easy, normal, hard or brutal=10%. Repeatable.",
        ),
    ] = None,
    tolerance: Annotated[
        str | None, Option(metavar="MARGIN", help="How near is near enough. Default: 5%.")
    ] = None,
    together: Annotated[
        bool, Option("--together", help="One setting for the mean of all the decks.")
    ] = False,
    budget: Annotated[
        str | None,
        Option(
            metavar="N",
            help=f"Games for each row's search. Default: {CALIBRATION_BUDGET} times --games.",
        ),
    ] = None,
) -> None:
    """Find the smallest change that reaches a target win rate."""


@study_command
def impact(
    of: Annotated[
        list[str] | None,
        Option(
            metavar="WHAT",
            help="deck (the default), horde or knobs. In eternal: deck and forge (the default), "
            "or knobs. Repeatable.",
        ),
    ] = None,
    replacement: Annotated[
        str | None, Option(metavar="CARD", help="What replaces each card. Default: a blank.")
    ] = None,
) -> None:
    """Value each card, or each +1 and -1 of a number."""


@study_command
def optimize(
    budget: Annotated[
        str | None,
        Option(
            metavar="N",
            help=f"Games for each deck's search. Default: {OPTIMIZATION_BUDGET} times --games.",
        ),
    ] = None,
) -> None:
    """Search a faction's whole pool for its best legal deck."""

"""The knobs that set the solo scenario's difficulty, in a rulebook's words."""

from sim.contract.capabilities import Handicap

HANDICAPS = {
    "starting_magic": Handicap(range(13), "Start with {} magic."),
    "breaches_allowed": Handicap(
        range(7), "Up to {} horde unit{s} may reach your back row, and leave the game."
    ),
    "hand_size": Handicap(range(3, 8), "Draw up to {} cards."),
    "horde.wave": Handicap(range(4, 0, -1), "A wave from the draw pile is {} unit{s}."),
    "horde.late_wave": Handicap(range(5, 0, -1), "A wave from the reserve is {} unit{s}."),
    "horde.reserve": Handicap(range(30, -1, -3), "Set {} horde cards aside as the reserve."),
}

"""The horde's waves as the value function sees them, whichever knobs spell them (S12)."""

from policies.summoner_wars.state import Waves
from sim.contract.game import Setup
from sim.games.summoner_wars.engine.horde import wave_size
from sim.games.summoner_wars.engine.outcomes import horde_to_come
from sim.games.summoner_wars.engine.state import Game, Phase, Rules, Victory
from sim.kernel.kernels import kernel


def read_waves(waves: Waves, setup: Setup) -> None:
    """A list that has one size for the draw pile and one for the reserve is read as those two."""
    rules = setup.record.rules
    waves.early, waves.late = rules.horde_wave, rules.horde_late_wave
    if not rules.horde_wave_count:
        return
    early: list[int] = []
    late: list[int] = []
    left, turn = rules.horde_size, 0
    while left > 0 and (turn < rules.horde_wave_count or _listed(rules, turn)):
        turn += 1
        (early if left > rules.horde_reserve else late).append(_listed(rules, turn))
        left -= _listed(rules, turn)
    last = late or early
    if left <= 0 and last[1:] and last[-2] >= last[-1] + left:  # either brings all that are left
        last[-1] = last[-2]
    waves.early, waves.late = (
        round(sum(sizes) / len(sizes)) if sizes else setup.variant.knobs.find(knob).default
        for sizes, knob in ((early, "horde.wave"), (late, "horde.late_wave"))
    )
    waves.are_uneven = len(set(early)) > 1 or len(set(late)) > 1


@kernel
def _listed(rules: Rules, turn: int) -> int:
    return rules.horde_waves[min(turn, rules.horde_wave_count) - 1]


@kernel
def _turn_of_next_wave(game: Game) -> int:
    return game.turn + (0 if Phase.START <= game.phase <= Phase.HORDE_ENTER else 1)


@kernel
def still_to_face(game: Game) -> int:
    """The units to come. Of a siege's, about those that enter before it ends."""
    if game.rules.victory != Victory.SURVIVE:
        return horde_to_come(game)
    waves = game.rules.survive_turns - _turn_of_next_wave(game)
    return min(horde_to_come(game), max(waves, 0) * wave_size(game))


@kernel
def next_wave(game: Game, waves: Waves, in_draw_pile: int) -> int:
    if waves.are_uneven:
        return _listed(game.rules, _turn_of_next_wave(game))
    return waves.early if in_draw_pile else waves.late


@kernel
def waves_to_come(game: Game, waves: Waves, in_draw_pile: int, cards: int) -> float:
    """The last counts by how full it is. Waves that never bring a card count as of one."""
    if not waves.are_uneven:
        return in_draw_pile / max(waves.early, 1) + (cards - in_draw_pile) / max(waves.late, 1)
    first = turn = _turn_of_next_wave(game)
    while turn < game.rules.horde_wave_count and cards > _listed(game.rules, turn):
        cards -= _listed(game.rules, turn)
        turn += 1
    return turn - first + cards / max(_listed(game.rules, turn), 1)

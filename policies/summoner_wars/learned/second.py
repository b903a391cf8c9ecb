"""In the second edition the network plays alone, with no look and no score written by hand."""

from collections.abc import Callable
from pathlib import Path

from policies.summoner_wars.learned.actions import add_action
from policies.summoner_wars.learned.encoder import WarsEncoder, encode_position, notes_for
from policies.summoner_wars.learned.rows import Notes
from sim.ai.learned.encoding import MOST_ACTIONS, Encoding
from sim.ai.learned.policy import Adaptation, Learned
from sim.ai.search import Effort
from sim.games.summoner_wars.engine.state import Game
from sim.kernel.kernels import kernel
from sim.kernel.switches import switched_on


@kernel
def encode(game: Game, notes: Notes, encoding: Encoding, step: Callable[[Game, int], None]) -> None:
    encode_position(game, notes, encoding)
    for index in range(min(game.action_count, MOST_ACTIONS)):
        add_action(game, notes, encoding, game.actions[index])


class SecondEncoder(WarsEncoder):
    encode = staticmethod(switched_on(encode))
    notes = staticmethod(notes_for)


LEARNED = Learned(
    SecondEncoder(),
    Path(__file__).parents[1] / "weights/second-edition/learned.npz",
    Adaptation(games=8000, rate=1e-3, minibatch_games=2, luck=1200),
    Effort(horizon=1, slope=0.01, spread=0.15, trust=2.0, doubt=1.0, indifference=0.003),
    {16: "lookahead", 96: "expert"},
    patience=25,
)
LOOKAHEAD, EXPERT = map(LEARNED.with_budget, LEARNED.rungs)

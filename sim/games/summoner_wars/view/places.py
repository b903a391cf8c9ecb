"""Where the parts of a view lie in the observation."""

from enum import auto

from sim.contract.views import cells_of
from sim.games.summoner_wars.abilities.vocabulary import Verb
from sim.games.summoner_wars.board import SQUARE_SLOTS
from sim.games.summoner_wars.engine.state import CARD_SLOTS, Phase
from sim.games.summoner_wars.view.things import Action, Card, Side, Square, View
from sim.kernel.kernels import Codes
from sim.kernel.observation import VIEW

ViewCell, SideCell, SquareCell, CardCell, ActionCell = map(
    cells_of, (View, Side, Square, Card, Action)
)
SQUARE_CELLS, ACTION_CELLS = len(SquareCell), len(ActionCell)


class Word(Codes):
    """The kinds of action, as the notation has them."""

    PASS = auto()
    START = auto()
    SUMMON = auto()
    PLAY = auto()
    USE = auto()
    MOVE = auto()
    ATTACK = auto()
    BUILD = auto()
    CHOOSE = auto()


ME = VIEW + len(ViewCell)
FOE = ME + len(SideCell)
EMPTY_LIST = FOE + len(SideCell)
SQUARES_START = EMPTY_LIST + 1
# Each of these is a table of where things are, by the engine's number for them.
IN_PLAY = SQUARES_START + SQUARE_SLOTS * SQUARE_CELLS
AS_PRINTED = IN_PLAY + CARD_SLOTS  # copies of a card share one, so nothing tells them apart
WORDS = AS_PRINTED + CARD_SLOTS
PHASES = WORDS + len(Word)
VERBS = PHASES + len(Phase)
TABLES_END = VERBS + len(Verb)

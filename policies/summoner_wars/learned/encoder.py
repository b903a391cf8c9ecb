"""What `learned` is told of a game of Summoner Wars."""

from collections.abc import Iterator

from policies.summoner_wars.learned.card_traits import (
    card_traits,
    mechanism_traits,
    step_traits,
    steps_under,
    word_traits,
)
from policies.summoner_wars.learned.forecast import survey
from policies.summoner_wars.learned.position import add_piece, add_position
from policies.summoner_wars.learned.rows import (
    ANSWERS,
    FEATURES,
    MECHANISM_BUNDLES,
    ROLES,
    STEP_BUNDLES,
    USES,
    Answer,
    Notes,
    Role,
    Use,
)
from sim.ai.learned.encoding import FIRST_BUNDLE, Encoding, begin, word_for
from sim.ai.learned.models import Encoder, Traits, identity_of, in_role
from sim.contract.game import Setup
from sim.games.summoner_wars.board import COLUMNS, ROWS, column_of, row_of
from sim.games.summoner_wars.engine.seats import square_seen_by, squares_seen_by
from sim.games.summoner_wars.engine.state import CARD_SLOTS, HORDE, PLAYER, Game
from sim.kernel.kernels import kernel
from sim.kernel.primitives import clear_bytes, each_bit


@kernel
def encode_position(game: Game, notes: Notes, encoding: Encoding) -> None:
    begin(encoding)
    clear_bytes(notes.pieces, CARD_SLOTS)
    survey(game, notes.forecast)
    for seen in each_bit(squares_seen_by(game.seat, game.occupied)):
        card = game.board[square_seen_by(game.seat, seen)]
        add_piece(game, notes, encoding, card)
        if game.pieces[card].ground:
            add_piece(game, notes, encoding, game.pieces[card].ground)
    add_position(game, notes, encoding)


class WarsEncoder(Encoder):
    features = FEATURES

    def relation(self, place: int, other: int) -> int:
        across = min(abs(column_of(other) - column_of(place)), COLUMNS - 1)
        return (row_of(other) - row_of(place) + ROWS - 1) * COLUMNS + across

    def bundles(self, setup: Setup) -> Iterator[tuple[int, Traits]]:
        rules = setup.record.rules
        for slot in sorted(set(_kinds(setup).values())):
            words = word_traits(setup.cards[slot].mechanisms)
            own, theirs = (
                {**card_traits(rules, setup.record.printed[slot], rules.usable[side]), **words}
                for side in (PLAYER, HORDE)
            )
            for role in Role:
                traits = theirs if role in (Role.FOE, Role.TO_COME) else own
                if role != Role.TO_COME or not setup.opponent or rules.is_second:
                    yield slot * ROLES + role, in_role(word_for(role), traits)
        for index in each_bit(rules.usable[PLAYER] | rules.usable[HORDE]):
            whole = mechanism_traits(rules, index)
            for use in Use:
                traits = whole | identity_of(whole) if use == Use.USED else whole
                yield (
                    MECHANISM_BUNDLES - FIRST_BUNDLE + index * USES + use,
                    in_role(word_for(use), traits),
                )
            for place in steps_under(rules, index):
                step = step_traits(rules, rules.steps[place])
                traits = step | identity_of({**whole, **in_role("step", step)})
                for answer in Answer:
                    number = STEP_BUNDLES - FIRST_BUNDLE + place * ANSWERS + answer
                    yield number, in_role(f"answer {word_for(answer)}", traits)


def notes_for(setup: Setup) -> Notes:
    notes = Notes()
    for slot, first in _kinds(setup).items():
        notes.kinds[slot] = first
    return notes


def _kinds(setup: Setup) -> dict[int, int]:
    """For each slot, the first whose card plays alike."""
    firsts: dict[object, int] = {}
    facts: tuple[str, ...] = (
        "abilities",
        "attack",
        "life",
        "cost",
        "rank",
        "ranged",
        "is_mutation",
        "is_vine",
    )
    facts += ("is_structure", "is_active", "phases")
    return {
        slot: firsts.setdefault(tuple(getattr(setup.record.printed[slot], f) for f in facts), slot)
        for slot in setup.cards
    }

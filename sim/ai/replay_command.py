"""The `talus replay` command for one game of a run."""

from dataclasses import dataclass

from sim.ai.players import Entry, Player, sides_of
from sim.base.knobs import show
from sim.base.names import fold
from sim.base.shells import command_line
from sim.contract.game import RETAIL, Deck
from sim.contract.positions import Position

_STAND_IN = "my_bot.py"


@dataclass(frozen=True)
class DeckFromFile(Deck):
    file: str = ""  # as it was given
    own_name: str = ""  # if its `name` also has its file's, to tell it from another


def how_to_replay(entry: Entry, seed: int, index: int) -> str:
    """For an error, so with paths as given. A rules file is spelt out as its parts."""
    setup, player, rival = entry
    variant = setup.variant
    if isinstance(setup, Position):
        return f"That was game {index} of seed {seed}, from the position."
    if setup.deck.dealt_as or variant.swaps:  # `talus replay` swaps no cards
        return f"That was game {index} of seed {seed}, with a card swapped."
    words = ["talus", "replay", "--game", setup.game.choice, "--rules", variant.preset]
    words += [word for path in variant.card_files for word in ("--card-file", str(path))]
    words += [w for name, v in variant.changes.items() for w in ("--set", f"{name}={show(v)}")]
    words += [*_deck(setup.deck, "--faction", "--deck"), "--policy", _policy(player)]
    if rival and setup.opponent:
        words += _deck(setup.opponent, "--opponent", "--opponent-deck")
        words += ["--opponent-policy", _policy(rival.player)]
    if any(deck and deck.broken_rules for deck in (setup.deck, setup.opponent)):
        words.append("--allow-illegal")
    command = command_line([*words, "--seed", str(seed), "--index", str(index)])
    is_saved = all(each.policy.is_in_a_file for _, each in sides_of(entry))
    first = "" if is_saved else f", save the function as `choose` in {_STAND_IN} and run"
    return f"That was game {index} of seed {seed}. To see it{first}:\n    {command}"


def _deck(deck: Deck, retail_option: str, file_option: str) -> list[str]:
    if deck.name == RETAIL or deck.called:
        return [retail_option, deck.called or fold(deck.faction)]
    return [file_option, deck.file if isinstance(deck, DeckFromFile) else "FILE"]


def _policy(player: Player) -> str:
    return player.choice if player.policy.is_in_a_file else _STAND_IN

"""Which keys go with which trait, trigger and step. A key that would do nothing is refused."""

from collections.abc import Collection
from typing import NamedTuple

from sim.games.summoner_wars.abilities.tables import MOST_TESTS
from sim.games.summoner_wars.abilities.vocabulary import Clause, Hook, Verb

SEE_MANUAL = "See docs/cards.md."
AMOUNTS = (
    "attacks", "bonus", "cards", "counters", "dice", "discount", "gain", "hits", "life", "moves",
    "penalty", "spaces", "tax", "within", "wounds", "roll",
)  # fmt: skip
FLAG_TESTS = (
    "attacked", "crossed_vine", "event_played", "killed", "missed", "moved", "mutated", "ranged",
    "struck_enemy", "targeted",
)  # fmt: skip
# Keys of a description: where a card stands, and how it has moved.
PLACES = {
    "adjacent", "within", "line", "behind", "of", "beside", "half", "on_enemy_back_row", "on_vine",
    "sturdiest", "ahead", "beyond", "row", "column", "inclusive",
}  # fmt: skip
DISTANCES = {"adjacent", "within", "line", "behind", "ahead", "beyond"}  # these count from a card
CLAUSES = {
    **{clause: clause.name.lower() for clause in Clause},
    Clause.TURN: "min_turn max_turn every_turns",
    Clause.MAGIC: "min_magic max_magic",
    Clause.PILE: "pile min_cards max_cards",
    Clause.ANY: "any at_least",
    Clause.SPECIALS: "min_specials max_specials",
}
MOVES = {"moved", "max_steps", "min_phase_steps", "min_run", "crossed_vine"}
RESTRAINTS = {Hook.NO_PHASE_MOVE, Hook.NO_PHASE_ATTACK, Hook.HELD_BY_ENEMIES}
WATCHING = {hook for hook in Hook if hook >= Hook.CARD_MOVED}
OFF_THE_BOARD = {*WATCHING, Hook.PLAYED, Hook.ANY_TIME, Hook.INSTEAD_OF_SUMMONING}
OF_SUMMONING = (Hook.SUMMON_PHASE_STARTS, Hook.SUMMON_PHASE_ENDS)
NOT_FOR_THE_HORDE = {
    *OF_SUMMONING,
    *(hook for hook in Hook if Hook.EXTRA_STEPS <= hook <= Hook.GATEWAY),
    *(hook for hook in Hook if Hook.PLAYED <= hook <= Hook.AS_IT_ATTACKS),
    Hook.NO_PHASE_ATTACK,
    Hook.REROLLS,
}
FOR_AN_EAGER_HORDE = {
    *(Hook.EVENT_PHASE, Hook.OWN_TURN, Hook.INSTEAD_OF_ATTACKING, Hook.AS_IT_ATTACKS)
}
PRICES = {Hook.COSTS_LESS, Hook.COSTS_MORE}


class Form(NamedTuple):
    needs: str = ""  # `a|b` asks for one of the two
    takes: str = ""


_SCALED = "per counter divided_by most"
_SHARED = "if aura"
TRAITS = {
    Hook.EXTRA_DICE: Form("dice", f"{_SHARED} {_SCALED}"),
    Hook.FEWER_DICE: Form("dice", f"{_SHARED} {_SCALED}"),
    Hook.ATTACK_BECOMES: Form("dice|per", f"{_SHARED} {_SCALED}"),
    Hook.HITS_ON: Form("roll", _SHARED),
    Hook.DIE_BONUS: Form("bonus", _SHARED),
    Hook.EXTRA_HITS: Form("hits roll", _SHARED),
    Hook.SPLASH: Form("within", f"{_SHARED} roll"),
    Hook.WOUNDED_ON: Form("roll", _SHARED),
    Hook.DODGE: Form("dice", f"{_SHARED} {_SCALED}"),
    Hook.WOUND_CAP: Form("wounds", _SHARED),
    Hook.PROTECTS: Form(),
    Hook.REACH: Form("", f"spaces {_SHARED} {_SCALED}"),
    Hook.ALSO_TARGETS: Form("which", _SHARED),
    Hook.SPARES_SOURCE: Form(),
    Hook.EXTRA_STEPS: Form("spaces", f"{_SHARED} {_SCALED} to"),
    Hook.LONE_STEPS: Form("spaces", _SHARED),
    Hook.LONGER_MOVES: Form("spaces", f"{_SHARED} {_SCALED}"),
    Hook.STRAIGHT_STEPS: Form("spaces", f"{_SHARED} which"),
    Hook.PASSES: Form("", f"{_SHARED} which"),
    Hook.TRAMPLES: Form("wounds which", _SHARED),
    Hook.MOVES_ONLY_TO: Form("to", _SHARED),
    Hook.GATEWAY: Form("", "if"),
    Hook.STEP_LIMIT: Form("spaces", _SHARED),
    Hook.HOLDS_ENEMIES: Form(),
    Hook.SNARES: Form("wounds roll"),
    Hook.ACTS_AS_WALL: Form(),
    Hook.SUMMON_BESIDE: Form(),
    Hook.NO_SUMMONING: Form(),
    Hook.SUMMON_NEEDS: Form("which"),
    Hook.SILENCED: Form(),
    Hook.EXTRA_LIFE: Form("life", f"{_SHARED} {_SCALED}"),
    Hook.LESS_LIFE: Form("life", f"{_SHARED} {_SCALED}"),
    Hook.COSTS_LESS: Form("discount", f"if which {_SCALED}"),
    Hook.COSTS_MORE: Form("tax", f"if which {_SCALED}"),
    Hook.EXTRA_CARDS: Form("cards", "if"),
    Hook.MAY_SUMMON: Form("", "if"),
    Hook.CANNOT_PAY: Form("", "if"),
    Hook.ABILITY_DISCOUNT: Form("discount", "if"),
    Hook.EVENT_TAX: Form("tax", "if"),
    Hook.REMOVAL_TAX: Form("tax", "if"),
    Hook.REROLLS: Form(),
    Hook.SPECIAL_HITS: Form("hits", _SHARED),
    Hook.LESS_DAMAGE: Form("wounds", f"{_SHARED} {_SCALED}"),
    Hook.SCORCHES: Form("wounds", f"{_SHARED} {_SCALED}"),
    Hook.TAKES_MORE: Form("wounds", f"{_SHARED} {_SCALED}"),
    Hook.SHORTER_MOVES: Form("spaces", f"{_SHARED} {_SCALED}"),
    Hook.SUMMON_TO: Form("to", "if which"),
    Hook.SUMMON_REPLACES: Form("which"),
    Hook.ABILITY_DAMAGE: Form("wounds", "if"),
}
_PLAIN_TRAIT = Form("", _SHARED)
_TRIGGER = "if optional once_a_turn shared at_once magic"

_ON_CARDS = "card pick all times"
STEPS = {
    Verb.ROLL: Form("", "roll same_die dice specials"),
    Verb.CHOOSE: Form("one_of"),
    Verb.PICK: Form("pick|all|card", "times"),
    Verb.PAY: Form("magic"),
    Verb.CANCEL: Form("card"),
    Verb.REROLL: Form("", "all_dice times"),
    Verb.CHANGE_DIE: Form("bonus|penalty|face", "times"),
    Verb.WOUND: Form("wounds|per", f"{_ON_CARDS} {_SCALED} up_to through kill_for"),
    Verb.DESTROY: Form("", f"{_ON_CARDS} kill_for"),
    Verb.HEAL: Form("", f"{_ON_CARDS} {_SCALED} wounds up_to"),
    Verb.PREVENT: Form("", "card wounds"),
    Verb.REDIRECT: Form("card"),
    Verb.SEND: Form("pile", f"{_ON_CARDS} different shown"),
    Verb.SACRIFICE: Form("pick discount", "times"),
    Verb.TRANSFER: Form("from pile", f"{_SCALED} cards up_to"),
    Verb.REVEAL: Form("from cards"),
    Verb.SHUFFLE: Form(),
    Verb.PLACE: Form("to", f"{_ON_CARDS} wounds"),
    Verb.SWAP: Form("pick", "at times"),
    Verb.GROW: Form("to"),
    Verb.SUMMON: Form("", "pick times to onto free discount"),
    Verb.FORCE: Form("spaces", f"{_ON_CARDS} up_to direction of straight obstacle at wounds"),
    Verb.MOVE: Form("spaces", "card pick times straight to"),
    Verb.ATTACK: Form("", "card pick times at"),
    Verb.CONTROL: Form("pick|all|card", "times"),
    Verb.BORROW: Form("pick|all|card", "times"),
    Verb.COPY: Form("pick|card"),
    Verb.BOOST: Form("dice|per", f"{_ON_CARDS} {_SCALED}"),
    Verb.ADD_COUNTERS: Form("counters|per", f"{_ON_CARDS} {_SCALED}"),
    Verb.SPEND_COUNTERS: Form("", f"{_ON_CARDS} counters counter up_to"),
    Verb.REMOVE_MARKER: Form("marker", _ON_CARDS),
    Verb.GRANT: Form(
        "gives|marker|abilities_of",
        f"{_ON_CARDS} {_SCALED} every ability replaces until turns printed binds",
    ),
    Verb.ATTACH: Form("gives pick|card"),
    Verb.EXTRA_MOVES: Form("moves"),
    Verb.LIMIT_ATTACKS: Form("attacks"),
    Verb.GAIN_MAGIC: Form("gain|per", _SCALED),
    Verb.WEAKEN: Form("dice|per", _SCALED),
    Verb.KEEP: Form(),
}
_ANY_STEP = "do if then else"
_CHOSEN_STEP = "optional magic by spend together"


def _check(what: str, given: Collection[str], form: Form, also: str) -> None:
    for need in form.needs.split():
        if not any(key in given for key in need.split("|")):
            raise ValueError(f"{what} needs `{need.replace('|', '` or `')}`. Add it.")
    known = f"{form.needs} {form.takes} {also}".replace("|", " ").split()
    for key in sorted(given):
        if key not in known:
            keys = ", ".join(sorted(set(known) - {"do", "trait", "when"}))
            raise ValueError(f"`{key}` does nothing in {what}. Remove it; the keys are {keys}.")


def check_mechanism(hook: Hook, given: Collection[str]) -> None:
    if hook < Hook.PLAYED:
        form = TRAITS.get(hook, _PLAIN_TRAIT)
        _check(
            f"the trait {hook.name.lower()}",
            given,
            form,
            "trait used_by ability" + " shared" * ("aura" in given),
        )
    else:
        form = Form("steps", f"{_TRIGGER} which" if hook >= Hook.CARD_MOVED else _TRIGGER)
        _check(f"the trigger {hook.name.lower()}", given, form, "when used_by ability")


def keys_of_step(verb: Verb) -> list[str]:
    chosen = "" if verb == Verb.ROLL else _CHOSEN_STEP
    return " ".join([*STEPS[verb], _ANY_STEP, chosen]).replace("|", " ").split()


def check_step(verb: Verb, given: Collection[str], card: str, pile: str | None) -> None:
    what = f"the step {verb.name.lower()}"
    _check(what, given, STEPS[verb], " ".join(keys_of_step(verb)))
    if len(subjects := [key for key in ("card", "pick", "all", "every") if key in given]) > 1:
        raise ValueError(f"`{subjects[0]}` and `{subjects[1]}` both name its cards. Keep one.")
    for keys in (("until", "turns"), ("bonus", "penalty", "face"), ("all_dice", "times")):
        if len(both := [key for key in keys if key in given]) > 1:
            raise ValueError(f"`{both[0]}` and `{both[1]}` rule each other out. Keep one.")
    for key, needed in (("printed", "abilities_of"), ("together", "times"), ("different", "times")):
        if key in given and needed not in given:
            raise ValueError(f"`{key}` does nothing without `{needed}`. Add that, or remove it.")
    if card.endswith("_side") and verb != Verb.GRANT:
        raise ValueError(f"`card`: {what} acts on cards, not on a side. Name a card.")
    if verb == Verb.TRANSFER and pile in ("top", "bottom"):
        raise ValueError(
            "`pile`: only a revealed card goes to the top or the bottom. Name another."
        )


def check_condition(given: Collection[str]) -> None:
    if "at_least" in given and "any" not in given:
        raise ValueError("`at_least` counts the cards that fit `any`. Add that.")
    has_size = "min_cards" in given or "max_cards" in given
    if has_size and "pile" not in given:
        raise ValueError('`min_cards` and `max_cards` count a pile. Add one, as pile = "discard".')
    if "pile" in given and not has_size:
        raise ValueError("`pile` needs a size. Add `min_cards` or `max_cards`.")


def check_every(given: Collection[str]) -> None:
    """What a card is given must not come and go as it moves or is wounded."""
    steady = Form("", "side is faction name ability namesake itself named max_cost mutated ranged")
    _check("`every` (put it in an `if` of what is given)", given, steady, "")


def check_description(given: set[str], has_deep_anchor: bool) -> None:
    tests = [key for key in given if key.startswith(("min_", "max_")) or key in FLAG_TESTS]
    if len(tests) > MOST_TESTS:
        raise ValueError(f"it tests {len(tests)} numbers and flags. Keep at most {MOST_TESTS}.")
    if has_deep_anchor:
        raise ValueError("the cards in `of` cannot have cards in their own `of`. Remove those.")
    if "of" in given and not DISTANCES.intersection(given):
        raise ValueError("`of` needs a distance. Add `adjacent` or `within`.")
    if "inclusive" in given and not given & {"adjacent", "within"}:
        raise ValueError("`inclusive` needs a distance. Add `adjacent` or `within`.")
    if "counter" in given and "min_counters" not in given and "max_counters" not in given:
        raise ValueError("`counter` needs a number. Add `min_counters` or `max_counters`.")

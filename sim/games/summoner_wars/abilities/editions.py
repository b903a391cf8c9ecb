"""The words that only one edition has."""

from collections.abc import Iterator

from sim.games.summoner_wars.abilities.numbers import parts_of
from sim.games.summoner_wars.abilities.schema import (
    Ability,
    Amounts,
    Cards,
    Condition,
    Mechanism,
    Step,
)
from sim.games.summoner_wars.abilities.vocabulary import Hook, Verb


def _hooks(first: Hook, last: Hook) -> set[str]:
    return {hook.name.lower() for hook in Hook if first <= hook <= last}


# Traits, moments, steps and keys, and a key's values as `key = value`.
SECOND_ONLY = {
    *_hooks(Hook.SPECIAL_HITS, Hook.ABILITY_DAMAGE),
    *_hooks(Hook.BUILD_PHASE_STARTS, Hook.BUILD_PHASE_ENDS),
    *_hooks(Hook.ENEMY_STEPS_AWAY, Hook.TARGETS),
    *_hooks(Hook.CARD_SUMMONED, Hook.CARD_ATTACKS),
    *(verb.name.lower() for verb in Verb if verb >= Verb.GAIN_MAGIC),
    *("named", "inclusive", "was_adjacent", "targeted", "struck_enemy", "a card's ranged"),
    *("at_least", "target", "room", "min_specials", "max_specials", "attacked_enemy"),
    *("spend", "gain", "specials", "abilities_of", "printed", "binds", "different", "shown"),
    *("together", "a mechanism's ability", "an aura's shared", "a grant's marker", "a roll's dice"),
    *("per = specials", "until = active", "phase = magic"),
}
FIRST_ONLY = {
    *_hooks(Hook.HITS_ON, Hook.DODGE),
    *("ranged", "extra_steps", "lone_steps", "diagonal_steps", "held_by_enemies", "moves_only_to"),
    *("gateway", "step_limit", "holds_enemies", "snares", "sure_footed", "acts_as_wall"),
    *("no_summoning", "summon_needs", "removal_tax", "rerolls", "event_phase", "any_time"),
    *("after_attacks", "before_moved", "enemy_steps_beside", "stopped_on"),
    *("cancel", "change_die", "sacrifice", "grow", "copy"),
    *("a face's roll", "same_die", "min_die", "missed", "mutated", "crossed_vine", "on_vine"),
    *("used_by", "onto", "beside = vine", "phase = events", "to = under_other"),
    *(f"{key} = {pile}" for key in ("in", "from", "pile") for pile in ("magic", "enemy_magic")),
    "pile = their_magic",
}
# Keys whose names mean something else in another place.
_OWNED = {
    (Cards, "ranged"): "a card's ranged",
    (Mechanism, "ability"): "a mechanism's ability",
    (Mechanism, "roll"): "a face's roll",
    (Step, "roll"): "a face's roll",
}


def words_in(ability: Ability) -> Iterator[str]:
    for part in parts_of(ability):
        assert isinstance(part, (Amounts, Cards, Condition))
        keys = part.model_dump(mode="json", by_alias=True, include=_given(part))
        for key, value in keys.items():
            yield _OWNED.get((type(part), key), key)
            for word in value if isinstance(value, list) else [value]:
                yield from [f"{key} = {word}"] if isinstance(word, str) else []
        if isinstance(part, Mechanism):
            yield part.hook.name.lower()
            yield from ["an aura's shared"] if part.aura and part.shared else []
        if isinstance(part, Step):
            yield part.verb.name.lower()
            yield from ["a grant's marker"] if part.verb == Verb.GRANT and part.marker else []
            yield from ["a roll's dice"] if part.verb == Verb.ROLL and "dice" in keys else []


def _given(part: Amounts | Cards | Condition) -> set[str]:
    return {key for key, value in part if value != type(part).model_fields[key].default}


def foreign_words(ability: Ability, is_second: bool) -> list[str]:
    return [
        word for word in words_in(ability) if word in (FIRST_ONLY if is_second else SECOND_ONLY)
    ]

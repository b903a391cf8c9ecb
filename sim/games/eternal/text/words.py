"""A card's text, written from its abilities, so that it is true of tweaked and users' cards too."""

from sim.cardkit.prose import sentence
from sim.games.eternal.schema import AbilityFacts, CardFacts
from sim.games.eternal.vocabulary import Skill

POOL_TITLES = {
    "starter": "Starting deck",
    "starter_unit": "Starter units",
    "throne": "Throne pile",
    "mercenary": "Mercenary pile",
    "token": "Tokens",
    "forge": "Forge",
}
_TRIGGERS = {
    "this_hits": "when this hits",
    "unit_hits": "whenever one of your units hits",
    "unit_played": "whenever you play another unit",
    "spell_played": "whenever you play another spell",
}
_CONDITIONS = {
    "spell": "if a spell",
    "power": "if {power_threshold} power",
    "units": "if you have {at_least} units",
    "strength": "if one of your units has strength {at_least} or more",
}
_TARGETS = {
    "this": "this",
    "unit": "one unit",
    "two_units": "each of two units",
    "own_units": "each of your units",
    "enemy_attackers": "every enemy attacker",
    "all_units": "every unit",
    "player": "one player",
    "enemy": "the enemy",
    "both_players": "each player",
}
_EFFECTS = {
    "power": "generate {amount} power",
    "health": "gain {amount} health",
    "lose_health": "lose {amount} health",
    "damage": "deal {amount} damage to {target}",
    "draw": "draw {amount}",
    "tokens": "make {amount} {token}",
    "refresh": "take back your Warp tokens",
    "voidbind": "Voidbind",
    "acquire": "acquire a forge-row {card}",
    "banish_row": "banish a forge-row {card}",
    "show_influence": "pick an influence for this to show",
    "destroy_relic": "destroy a relic",
    "sacrifice": "destroy one of your own units",
    "strengthen": "{target} gets +{amount} strength",
    "weaken": "{target} gets -{amount} strength",
    "defend": "{target} gets +{amount} Defense",
    "grant": "{target} gets {skill}",
    "strip": "{target} loses {skill}",
    "destroy": "destroy {target}",
}


def title_of(word: str) -> str:
    return "Can't block" if word == "cant_block" else word.title()


def facts_of(card: CardFacts) -> list[str]:
    is_sold = card.pool in ("forge", "throne", "mercenary")
    return [
        card.type,
        *[f"cost {card.cost}"] * is_sold,
        *[f"strength {card.strength}"] * card.is_unit,
        *[f"Defense +{card.defense}"] * bool(card.defense),
        *map(title_of, (*card.influence, *card.skills)),
        *["Warp"] * card.warp,
        *[f"{card.copies} copies"] * (card.copies != 1),
    ]


def effect_text(card: CardFacts, power_threshold: int = 7) -> str:
    sentences: list[str] = []
    for ability in card.abilities:
        text = deed_text(ability) + " (not for Eremot)" * ability.eremot_skips
        if ability.or_else:
            sentences[-1] += f", or else {text}"
        else:
            when = occasion_of(ability, power_threshold)
            sentences.append(f"{when}: {text}" if when else text)
    return " ".join(map(sentence, sentences))


def occasion_of(ability: AbilityFacts, power_threshold: int) -> str:
    parts = _TRIGGERS.get(ability.when), _condition(ability, power_threshold)
    return ", ".join(filter(None, parts))


def _condition(ability: AbilityFacts, power_threshold: int) -> str:
    word = ability.condition
    if word in _CONDITIONS:
        return _CONDITIONS[word].format(at_least=ability.at_least, power_threshold=power_threshold)
    is_skill = word.upper() in Skill.__members__
    return "" if word == "always" else f"if {'one of your units has ' * is_skill}{title_of(word)}"


def deed_text(ability: AbilityFacts) -> str:
    has_limit = ability.up_to is not None
    text = _EFFECTS[ability.do].format(
        amount=ability.amount,
        target=_TARGETS.get(ability.target or "", "")
        + f" of strength {ability.up_to} or less" * has_limit,
        token=f"{ability.token} token{'s' * (ability.amount != 1)}",
        skill=title_of(ability.skill or ""),
        card=(ability.type or "card") + f" of cost {ability.up_to} or less" * has_limit,
    )
    price = "you may banish this to " * ability.banishes_this
    return price + text + " for each enemy attacker" * ability.per_attacker

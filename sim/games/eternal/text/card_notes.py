"""What each keyword on a card means under the rules in force, and how the card was changed."""

from collections.abc import Iterator

from sim.base.names import fold
from sim.cardkit.prose import changed_notes, counted, differences, former_text, series
from sim.contract.scenes import Note
from sim.games.eternal.catalog import built_in
from sim.games.eternal.engine.state import EREMOT, SLOTS, Card, Rules, Side
from sim.games.eternal.schema import AbilityFacts, CardFacts
from sim.games.eternal.table import Table
from sim.games.eternal.text.words import deed_text, effect_text, title_of
from sim.games.eternal.vocabulary import Influence, Skill, words_in

_MEANINGS = {
    "flying": "Only a unit with Flying can block it.",
    "unblockable": "No unit can block it.",
    "endurance": "It stays in play after it blocks, and may block {blocks} a turn.",
    "berserk": "If it is not blocked, its damage is its strength times {berserk}.",
    "lifesteal": "When it hits, its owner gains as much health as it deals damage.",
    "cant_block": "It never blocks.",
    "warp": "While it is in the row, pay its cost and a Warp token to buy it and play it at once.",
    "voidbind": "You may banish a card from your hand or your discard pile.",
    "acquire": "The card goes to your discard pile for nothing.",
    "banish": "The card is set aside, and returns only if the forge deck runs out.",
    "refresh": "You have {warp_tokens} again.",
    "relic": "It stays in play, and works anew in each of its owner's turns.",
    "throne": "Holds for both sides once the last Seek Power has been bought from the Throne.",
    "spell": "Holds once its owner has played a spell this turn, other than this card.",
    "power": "Holds once its owner has made {threshold} power this turn, spent or not.{surge}",
}
_TITLES = {"spell": "If a spell", "power": "If {threshold} power", "refresh": "Warp tokens"}


def card_notes(table: Table, card: Card, side: Side) -> tuple[Note, ...]:
    """What holds for it now comes first, and then the words that its abilities use."""
    piece, facts = table.game.pieces[card], table.facts_of(card)
    notes = [*_changes(facts, table.game.rules.power_threshold)]
    if facts.is_unit and piece.strength != facts.strength:
        lasting = f"Its own is {facts.strength}. The change lasts while it is in play."
        notes.append(Note(f"Strength {piece.strength}", lasting))
    skills, shown = words_in(Skill, piece.skills), words_in(Influence, piece.influence)
    for word in (*shown, *skills):
        title, text = _meaning(word, table.game.rules)
        is_own = word in (*facts.influence, *facts.skills)
        notes.append(Note(title if is_own else f"{title} (gained)", text))
    lost = "It is without it while it stays in play."
    notes += [Note(f"{title_of(s)} (lost)", lost) for s in facts.skills if s not in skills]
    notes += [_defense(piece.defense)] * bool(piece.defense)
    words = ["warp"] * facts.warp + ["relic"] * (facts.type == "relic")
    notes += [_meaning(word, table.game.rules) for word in words]
    used = [note for ability in facts.abilities for note in _words_of(ability, table)]
    notes += [note for note in used if note.title not in map(title_of, skills)]
    notes += _for_eremot(table, card) if side == EREMOT else []
    return tuple(dict.fromkeys(notes))


def _meaning(word: str, rules: Rules) -> Note:
    if word.upper() in Influence.__members__:
        abilities = f'It switches on the "if {word.title()}" abilities of its owner\'s other cards.'
        return Note(word.title(), f"An influence. {abilities}")
    blocks, surge = rules.endurance_blocks, counted(rules.surge_cards, "card")
    numbers = {
        "blocks": "any number of attackers" if blocks == SLOTS else counted(blocks, "attacker"),
        "berserk": rules.berserk_multiplier,
        "warp_tokens": counted(rules.warp_tokens, "Warp token"),
        "threshold": rules.power_threshold,
        "surge": f" Eremot instead needs {surge} to have made any power." * rules.power_surge,
    }
    title = _TITLES.get(word) or title_of(word)
    return Note(title.format_map(numbers), _MEANINGS[word].format_map(numbers))


def _defense(amount: int) -> Note:
    return Note(f"Defense +{amount}", f"It blocks as if it had {amount} more strength.")


def _words_of(ability: AbilityFacts, table: Table) -> Iterator[Note]:
    rules, condition = table.game.rules, ability.condition
    if condition.upper() in Influence.__members__:
        relics = "" if rules.relic_influence else " Relics from earlier turns do not count."
        holds = f"Holds while another of its owner's cards in play shows {condition.title()}."
        yield Note(f"If {condition.title()}", holds + relics)
    banishes = ability.banishes_this or ability.do in ("banish_row", "voidbind")
    deed = ability.do if ability.do in ("voidbind", "acquire", "refresh") else ""
    words = (condition, deed, ability.skill, "banish" * banishes)
    yield from (_meaning(word, rules) for word in words if word in _MEANINGS)
    if ability.do == "defend":
        yield _defense(ability.amount or 0)
    for token in table.designs.values():
        if token.pool == "token" and fold(token.name) == fold(ability.token or ""):
            yield Note(f"{token.name} token", f"A unit of strength {token.strength}.")


def _for_eremot(table: Table, card: Card) -> list[Note]:
    """E39, E40, E45."""
    facts, design = table.facts_of(card), table.game.designs[table.game.pieces[card].design]
    skips = [design.abilities[place].eremot_skips for place in range(len(facts.abilities))]
    abilities = list(zip(facts.abilities, skips, strict=True))
    skipped = series(f'"{deed_text(ability)}"' for ability, is_skipped in abilities if is_skipped)
    draws = any(ability.do == "draw" and not is_skipped for ability, is_skipped in abilities)
    texts = [f"It skips {skipped}."] * bool(skipped)
    texts += ["For each draw it plays the top card of the forge deck."] * draws
    return [Note("For Eremot", " ".join(texts))] * bool(texts)


def _changes(card: CardFacts, power_threshold: int) -> tuple[Note, ...]:
    known = built_in().names
    if card.name not in known:
        return ()
    printed = known.find(card.name)
    changes = differences(_stats(printed), _stats(card))
    if printed.abilities != card.abilities:
        changes.append(former_text(effect_text(printed, power_threshold).removesuffix(".")))
    return changed_notes(changes)


def _stats(card: CardFacts) -> dict[str, object]:
    return {
        "type": card.type,
        "cost": card.cost,
        "strength": card.strength or 0,
        "Defense": card.defense,
        "influence": series(map(title_of, card.influence)) or "none",
        "skills": series(map(title_of, card.skills)) or "none",
        "Warp": "on" if card.warp else "off",
    }

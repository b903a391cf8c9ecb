"""Abilities thrown together from the whole vocabulary, as no designer would."""

import typing

from sim import InputError
from sim.formats.files import inline_toml
from sim.games.summoner_wars.abilities import grammar, schema
from sim.games.summoner_wars.abilities.editions import SECOND_ONLY
from sim.games.summoner_wars.abilities.numbers import NUMBERS
from sim.games.summoner_wars.abilities.vocabulary import Hook
from sim.games.summoner_wars.catalog import built_in
from sim.games.summoner_wars.checks.abilities import check_ability, check_range
from sim.games.summoner_wars.checks.horde import unobeyed_orders

_NOT_ON_UNITS = (Hook.PLAYED, Hook.SNARES, Hook.SILENCED, Hook.SPARES_SOURCE, Hook.EFFECT_ENDS)
_GIVERS = [("'marker'", "'ability'"), ("'counter'", "'add_counters'")]  # or the name is unknown


def words_of(model, key):
    """The literal values that a key takes in the first edition."""

    def literals(hint):
        if typing.get_origin(hint) is typing.Literal:
            return list(typing.get_args(hint))
        return [word for inner in typing.get_args(hint) for word in literals(inner)]

    field = next(f for name, f in model.model_fields.items() if key in (name, f.alias))
    return [word for word in literals(field.annotation) if f"{key} = {word}" not in SECOND_ONLY]


def _of_the_first(codes):
    return [code for code in codes if code.name.lower() not in SECOND_ONLY]


class Inventor:
    def __init__(self, chance):
        self.chance = chance

    def cards(self):
        keys = ["side", "is", "in", "within", "beside", "half", "itself", "on_vine", "min_wounds"]
        described = self._table(
            schema.Cards, self.chance.sample(keys, self.chance.randint(0, 2)), 9
        )
        if "within" in described and self.chance.random() < 0.4:
            described |= self._table(schema.Cards, [self.chance.choice(["of", "line"])], 9)
        return described

    def _value(self, model, key, depth):
        chance = self.chance
        if key in NUMBERS:
            return chance.randint(max(NUMBERS[key].low, 0), 3)
        if key in ("then", "else", "steps"):
            return [self.step(depth + 1) for _ in range(chance.randint(1, 3 - min(depth, 2)))]
        if key == "one_of":
            return [[self.step(depth + 1)] for _ in range(2)]
        if key == "gives":
            return [self.mechanism(depth + 1)]
        if key == "if":
            return {chance.choice(["self", "other", "any", "none"]): self.cards()}
        if key in ("ability", "marker", "counter"):
            return "Gift"
        words = words_of(model, key)
        takes_cards = key in ("pick", "all", "every", "at", "onto", "which", "aura")
        if takes_cards or (key in ("to", "per") and (not words or chance.random() < 0.5)):
            return self.cards()
        if key in ("is", "in"):
            return [chance.choice(words)]
        return chance.choice(words) if words else True

    def _table(self, model, keys, depth):
        return {key: self._value(model, key, depth) for key in keys}

    def _keys(self, form, also):
        def known(keys):
            return [key for key in keys if key not in SECOND_ONLY]

        needed = [self.chance.choice(known(need.split("|"))) for need in form.needs.split()]
        optional = known(f"{form.takes} {also}".split())
        return needed + [key for key in optional if self.chance.random() < 0.2]

    def step(self, depth):
        verb = self.chance.choice(_of_the_first(grammar.STEPS))
        form = grammar.STEPS[verb]
        if depth > 2 and ("gives" in form.needs or "one_of" in form.needs):
            return {"do": "shuffle"}
        also = "optional magic by if" + (" then else" if depth < 2 else "")
        return self._valid(schema.Step, {"do": verb.name.lower()}, form, also, depth)

    def ability(self, card):
        """Two mechanisms or, for an event, two steps, that a card file may give this card."""
        if card.is_unit:
            return [self._accepted(card, self.mechanism) for _ in range(2)]
        return [self._accepted(card, self._played)]

    def _played(self):
        return {"when": "played", "steps": [self.step(1), self.step(1)]}

    def _accepted(self, card, invent):
        while True:
            table = invent()
            if any(name in str(table) and giver not in str(table) for name, giver in _GIVERS):
                continue
            tried = card.model_copy(update={"mechanisms": (schema.Mechanism(**table),)})
            try:
                check_ability(tried)
                check_range(tried)
            except InputError:
                continue
            if not any(unobeyed_orders(tried.mechanisms)):
                return table

    def mechanism(self, depth=0):
        hook = self.chance.choice(
            [h for h in _of_the_first(Hook) if depth or h not in _NOT_ON_UNITS]
        )
        if hook < Hook.PLAYED:
            form = grammar.TRAITS.get(hook, grammar.Form("", "if aura"))
            return self._valid(schema.Mechanism, {"trait": hook.name.lower()}, form, "", depth)
        form = grammar.Form("steps", "if optional once_a_turn shared at_once magic used_by")
        return self._valid(schema.Mechanism, {"when": hook.name.lower()}, form, "", depth)

    def _valid(self, model, head, form, also, depth):
        while True:
            table = head | self._table(model, self._keys(form, also), depth)
            try:
                model.model_validate(table)
            except ValueError:
                continue
            return table


def card_file(path, faction, mechanisms):
    """Replaces the abilities of the named cards."""
    tables = {"unit": [], "event": []}
    for name, mechanism in mechanisms.items():
        card = built_in().factions.find(faction).cards.find(name)
        numbers = {
            "class": card.rank,
            **card.model_dump(include={"attack", "life", "cost", "range"}),
        }
        facts = {"name": name, "mechanism": mechanism}
        tables["unit" if card.is_unit else "event"].append(
            facts | (numbers if card.is_unit else {})
        )
    path.write_text(
        "\n".join(f"{k} = {inline_toml(v)}" for k, v in {"faction": faction, **tables}.items())
    )
    return path


def invented_files(folder, faction, inventor):
    for name in dict.fromkeys([faction, "Fallen Kingdom"]):
        cards = list(dict.fromkeys(built_in().factions.find(name).retail_cards()))
        abilities = {
            card.name: inventor.ability(card)
            for card in inventor.chance.sample([c for c in cards if not c.wall], 4)
        }
        yield card_file(folder / f"{name}.toml", name, abilities)

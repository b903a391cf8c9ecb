"""Keywords and abilities as a card file words them.

charging, armor 1
Roar: 1 mana, enemy within 1: push 1, follow
"""

import re
from dataclasses import dataclass, replace

from sim.base.errors import InputError, located
from sim.base.knobs import Integer
from sim.base.names import Names, fold, shorten
from sim.games.allure.hexes import ANYWHERE
from sim.games.allure.vocabulary import (
    FIRST_COUNTER,
    FIRST_FLAG,
    MOST,
    MOST_EFFECTS,
    Aim,
    Damage,
    Stat,
    Verb,
    Whom,
)

_AT_START = "start of battle"
_NUMBERED = re.compile(r"(?P<before>[+-]?\d+)? ?(?P<words>[^\d+]*?) ?(?P<after>[+-]?\d+)?")
_EXAMPLE = "Write it like `Bolt: 1 mana, enemy within 3: damage 2`."


def word_for(code: Stat | Verb | Aim | Damage | Whom) -> str:
    return code.name.lower().replace("_", " ")


_STATS = {word_for(stat): stat for stat in Stat}
_VERBS = {word_for(verb): verb for verb in Verb if verb != Verb.GIVE}
_DAMAGES = {f"{word_for(kind)} damage": kind for kind in Damage}
_KEYWORDS = Names("keyword", _STATS, f"The keywords are {', '.join(_STATS)}.")
_EFFECTS = Names(
    "effect",
    {word: word for word in (*_VERBS, *_DAMAGES, *_STATS)},
    f"Give a keyword, or one of {', '.join(_VERBS)}.",
)
_TERMS = Names(
    "term",
    {word: word for word in ("mana", "combinable", _AT_START, *map(word_for, Aim))}
    | {f"{word_for(aim)} within": word_for(aim) for aim in Aim if aim != Aim.SELF},
    _EXAMPLE,
)


@dataclass(frozen=True)
class Effect:
    """A keyword on a card is one that gives."""

    verb: Verb
    amount: int = 0
    stat: Stat = Stat.POWER
    adds: bool = False  # L24
    damage: Damage = Damage.MAGIC
    token: str = ""
    whom: Whom = Whom.TARGET
    lasts: bool = False

    @property
    def word(self) -> str:
        return word_for(self.stat if self.verb == Verb.GIVE else self.verb)

    @property
    def is_flag(self) -> bool:
        return self.verb == Verb.GIVE and FIRST_FLAG <= self.stat < FIRST_COUNTER

    @property
    def domain(self) -> Integer | None:
        """Of its amount, if it has one."""
        if self.verb in (Verb.EXHAUST, Verb.FOLLOW, Verb.TOKEN):
            return None
        if self.verb in (Verb.PUSH, Verb.PLACE, Verb.JUMP):
            return Integer(0, ANYWHERE)
        return Integer(0, 1) if self.is_flag else Integer(-MOST if self.adds else 0, MOST)

    def __str__(self) -> str:
        is_whole = self.verb == Verb.GIVE and self.stat == Stat.EVASION and self.amount == MOST
        number = f"{self.amount:+}" if self.adds else str(self.amount)
        words = (
            word_for(self.whom) * (self.whom != Whom.TARGET),
            "lasting" * self.lasts,
            word_for(self.damage) * (self.damage != Damage.MAGIC),
            self.word,
            self.token if self.is_flag or is_whole or not self.domain else number,
        )
        return " ".join(filter(None, words))


@dataclass(frozen=True)
class Ability:
    name: str
    effects: tuple[Effect, ...]
    mana: int = 0
    aim: Aim = Aim.SELF
    reach: int = ANYWHERE
    is_combinable: bool = False
    is_at_start: bool = False

    def __str__(self) -> str:
        terms = (
            _AT_START * self.is_at_start,
            f"{self.mana} mana" * bool(self.mana),
            word_for(self.aim) + f" within {self.reach}" * (self.reach != ANYWHERE),
            "combinable" * self.is_combinable,
        )
        return f"{self.name}: {', '.join(filter(None, terms))}: {', '.join(map(str, self.effects))}"


def _parts(text: str, separators: str = ",;\n") -> list[str]:
    plain = re.sub("[\u2212\u2013]", "-", text)
    parts = (" ".join(part.split()).strip(". ") for part in re.split(f"[{separators}]", plain))
    return [part for part in parts if part]


def _words_and_number(text: str) -> tuple[str, str]:
    found = _NUMBERED.fullmatch(text)
    if not found or (found["before"] and found["after"]):
        raise InputError(f"cannot read {shorten(text)!r}. Give a word and at most one number.")
    return found["words"], found["before"] or found["after"] or ""


def _with_amount(effect: Effect, number: str) -> Effect:
    if effect.domain is None or effect.is_flag:
        if number:
            raise InputError(f"{effect.word} takes no number. Leave it out.")
        return replace(effect, amount=int(effect.is_flag))
    if not number and effect.verb == Verb.GIVE and effect.stat == Stat.EVASION:
        return replace(effect, amount=MOST)
    if not number:
        raise InputError(f"{effect.word} needs a number. Write it like `{effect.word} 1`.")
    effect = replace(effect, adds=effect.verb == Verb.GIVE and number[0] in "+-")
    assert effect.domain
    with located(effect.word):
        return replace(effect, amount=effect.domain.parse(number))


def read_keywords(text: str) -> tuple[Effect, ...]:
    pairs = map(_words_and_number, _parts(text))
    return tuple(_with_amount(Effect(Verb.GIVE, stat=_KEYWORDS.find(w)), n) for w, n in pairs)


def _read_effect(text: str) -> Effect:
    whom, lasts = Whom.TARGET, False
    while (first := fold(text.partition(" ")[0])) in ("self", "splash", "lasting", "token"):
        text = text.partition(" ")[2]
        if first == "token":
            if not text:
                raise InputError("token needs a name. Write it like `token Sapling`.")
            if whom == Whom.SPLASH:
                raise InputError("token does not go with splash. Leave that out.")
            return Effect(Verb.TOKEN, token=text)
        if first != "lasting" and whom != Whom.TARGET:
            raise InputError("an effect falls on self or on the splash. Write one for each.")
        whom, lasts = (whom, True) if first == "lasting" else (Whom[first.upper()], lasts)
    words, number = _words_and_number(text)
    word = _EFFECTS.find(words)
    if word in _STATS:
        effect = Effect(Verb.GIVE, stat=_STATS[word])
    else:
        effect = Effect(_VERBS.get(word, Verb.DAMAGE), damage=_DAMAGES.get(word, Damage.MAGIC))
    if lasts and effect.verb != Verb.GIVE:
        raise InputError(f"only a keyword or a number can be lasting, and not {word}. Drop it.")
    if lasts and effect.stat in (Stat.BURN, Stat.POISON):
        raise InputError(f"{word} drops by 1 each round, and cannot be lasting (L27). Drop that.")
    takes_whom = effect.verb < Verb.PUSH or (effect.verb, whom) == (Verb.PLACE, Whom.SELF)
    if whom != Whom.TARGET and not takes_whom:
        raise InputError(f"{word} does not go with {word_for(whom)}. Leave that out.")
    return _with_amount(replace(effect, whom=whom, lasts=lasts), number)


def _with_term(ability: Ability, text: str) -> Ability:
    words, number = _words_and_number(text)
    term = _TERMS.find(words)
    with located(term):
        if term == "mana":
            return replace(ability, mana=Integer(0, MOST).parse(number))
        if term in ("self", "combinable", _AT_START) and number:
            raise InputError("it takes no number. Leave it out.")
        if term == "combinable":
            return replace(ability, is_combinable=True)
        if term == _AT_START:
            return replace(ability, is_at_start=True)
        reach = number or ("" if fold(words).endswith("within") else ANYWHERE)
        return replace(ability, aim=Aim[term.upper()], reach=Integer(0, ANYWHERE).parse(reach))


def _read_ability(text: str, card_name: str) -> Ability:
    *heads, effects = (part.strip() for part in text.split(":"))
    if len(heads) not in (1, 2) or not all(heads):
        raise InputError(f"cannot read {shorten(text)!r}. {_EXAMPLE}")
    name = heads[0] if heads[1:] else card_name
    with located(shorten(name)):
        ability = Ability(name, tuple(map(_read_effect, _parts(effects))))
        terms = _parts(heads[-1])
        for term in terms:
            ability = _with_term(ability, term)
        if sum(fold(term).split("-")[0].upper() in Aim.__members__ for term in terms) != 1:
            raise InputError("it needs one target: self, ally, enemy or unit. " + _EXAMPLE)
        if sum(_TERMS.find(_words_and_number(term)[0]) == "mana" for term in terms) > 1:
            raise InputError("its mana is given twice. Keep one.")
        if not 1 <= len(ability.effects) <= MOST_EFFECTS:
            raise InputError(f"{len(ability.effects)} effects. Give 1 to {MOST_EFFECTS}.")
        if ability.is_at_start and (ability.mana or ability.is_combinable):
            raise InputError(f"a {_AT_START} costs no mana and is no action. Drop that term.")
    return ability


def read_abilities(text: str, card_name: str) -> tuple[Ability, ...]:
    abilities = tuple(_read_ability(part, card_name) for part in _parts(text, ";\n"))
    if len({fold(ability.name) for ability in abilities}) < len(abilities):
        raise InputError("two have the same name. Give each its own.")
    if sum(ability.is_at_start for ability in abilities) > 1:
        raise InputError(f"two come at the {_AT_START}. Join their effects in one.")
    return abilities

"""Every card, with each of its conditions unmet and met."""

from collections import Counter

import pytest
from eremot import Scene, card, power, unit

from sim.games.eternal import ETERNAL
from sim.games.eternal.catalog import built_in

FIRE, TIME, JUSTICE, PRIMAL, SHADOW = (
    card(word.title(), influence=[word]) for word in ("fire", "time", "justice", "primal", "shadow")
)
SPELL, SEVEN, THRONE = card("Spell", type="spell"), power(7), card("Throne")
THIRD, GIANT, HAWK = unit("Third", 1), unit("Giant", 4), unit("Hawk", 1, "flying")
ALLY, FOE, BAT, IDOL = "your Ally", "Eremot's Foe", "Eremot's Bat", "Eremot's Idol"
VOID, ROW, SELF = "Refresh in discard", "Hipshot in row", "itself"
VOIDED = {"banished": ["Refresh"], "discard": []}
CLEARED = {"banished": ["Hipshot"], "row": []}
RELIC_GONE = {"banished": ["Idol"], "Idol": None}


def state_of(scene):
    numbers = {"power": scene.power, "health": scene.health, "eremot": scene.eremot_health}
    piles = {key: getattr(scene, key) for key in ("banished", "discard", "row", "warp_tokens")}
    names = [entry["card"] for entry in scene.in_play + scene.eremot_in_play]
    in_play = {}
    for name, text in zip(
        [name for name in names if any(t.startswith(name) for t in scene.mine + scene.theirs)],
        scene.mine + scene.theirs,
        strict=True,
    ):
        in_play[name] = " and ".join(filter(None, [in_play.get(name), text[len(name) + 1 :]]))
    return numbers | piles | in_play | {"drawn": len(scene.hand)}


def changes(name, company, picks):
    """All that playing a card changes, beside an ally of 3 and against attackers of 3 and 2."""
    scene = Scene(
        plays=company,
        hand=[name],
        deck=["Diplomacy"] * 3,
        discard=["Refresh"],
        row=["Hipshot"],
        in_play=[unit("Ally", 3)],
        eremot_in_play=[unit("Foe", 3), unit("Bat", 2, "flying"), card("Idol", type="relic")],
        seek_powers=0 if THRONE in company else 3,
        warp_tokens=0,
    )
    before = state_of(scene)
    scene.do(f"play {name}")
    for pick in picks:
        if not scene.game.aiming:
            scene.do(f"use {name}")
        scene.do(pick if pick.endswith("accept") else f"target {pick}")
    assert not scene.game.aiming
    assert [phrase for phrase in scene.legal if phrase.startswith("use")] == []
    after = state_of(scene)
    after["drawn"] += 1  # the card itself has left the hand
    found = {key: after.get(key) for key in before | after if before.get(key) != after.get(key)}
    for key in set(found) & {"power", "health", "eremot", "drawn"}:
        found[key] -= before[key]
    return {"this" if key == name else key: value for key, value in found.items()}


def case(name, *setting, **expected):
    company = [each for each in setting if not isinstance(each, str)]
    picks = [f"your {name}" if s == SELF else s for s in setting if isinstance(s, str)]
    label = "-".join([name, *(each.name for each in company)])
    return pytest.param(name, company, picks, expected, id=label)


LISTED = [
    case("Diplomacy", power=1),
    case("Secret Pages", power=2),
    case("Refresh"),
    case("Refresh", THRONE, warp_tokens=2),
    case("Worn Shield"),
    case("Worn Shield", THRONE, ALLY, Ally="3+2"),
    case("Yeti Windflyer", this="1 flying"),
    case("Yeti Windflyer", THIRD, "Eremot", this="1 flying", eremot=-2),
    case("Noble Firemane", this="2"),
    case("Noble Firemane", THRONE, this="5"),
    case("Eager Owlet", this="2 flying"),
    case("Awakened Student", this="2"),
    case("Awakened Student", GIANT, this="4"),
    case("Storm Lynx", this="1"),
    case("Storm Lynx", SPELL, this="3 endurance"),
    case("Grenadin Drone", this="2", Grenadin="1"),
    case("Fearless Nomad", this="2 berserk"),
    case("Stonepowder Alchemist", this="2 lifesteal"),
    case("Xenan Cupbearer", this="1+1", health=1),
    case("Withering Witch", this="2+3"),
    case("Seek Power", power=2),
    case("Seek Power", THRONE, "accept", power=2, Cavalry="2", banished=["Seek Power"]),
    case("Veteran Mercenary", "Time", this="2", power=1),
    case("Beckoning Lumen", this="3", power=1),
    case("Beckoning Lumen", TIME, this="3", power=1, health=2),
    case("Jotun Punter", ALLY, this="4", Ally="3 flying"),
    case("Amethyst Acolyte", FOE, this="2", Foe="1"),
    case("Tinker Apprentice", ALLY, this="1", power=1, Ally="4"),
    case("Throne Warden", this="2 endurance", health=2),
    case("Stoneshaker", this="1 berserk", power=2),
    case("Stoneshaker", SEVEN, this="3 berserk", power=2),
    case("Temple Scribe", this="1", power=1),
    case("Temple Scribe", SPELL, this="1", power=1, drawn=1),
    case("Mystic Ascendant", this="4", drawn=1),
    case("Mystic Ascendant", SEVEN, this="6", drawn=1),
    case("Slimespitter Slug", this="3", power=1, Foe="2", Bat="1 flying"),
    case("Impending Doom", this="5 flying", health=-1),
    case("Ridgeline Watcher", VOID, this="3+2", **VOIDED),
    case("Pokpok, Rockpacker", FOE, this="1", drawn=1, Foe="2"),
    case("Snowrager", this="1 berserk"),
    case("Snowrager", THIRD, this="2 berserk"),
    case("Cabal Spymaster", GIANT, this="1 unblockable", Ally="3 unblockable"),
    case("Oni Ronin", ALLY, SELF, this="2", Ally="4"),
    case("Treasury Guard", this="2", power=2),
    case("Treasury Guard", JUSTICE, this="2+1 endurance", power=2),
    case("Iceberg Warchief", this="3"),
    case("Iceberg Warchief", FIRE, this="3", Yeti="2"),
    case("Iceberg Warchief", FIRE, PRIMAL, this="3", Yeti="2 and 2"),
    case("Lumbering Gruan", this="3 berserk"),
    case("Lumbering Gruan", PRIMAL, this="3 berserk", power=2),
    case("Midnight Gale", PRIMAL, this="3 flying", power=1),
    case("Midnight Gale", SHADOW, this="3 lifesteal", power=1),
    case("Cabal Cutthroat", this="2 lifesteal", power=2),
    case("Cabal Cutthroat", THRONE, ROW, this="2 lifesteal", power=2, **CLEARED),
    case("Vampire Bat", this="1 flying lifesteal", power=1),
    case("Vampire Bat", SHADOW, this="2 flying lifesteal", power=1),
    case("Back-Alley Bouncer", VOID, this="3", **VOIDED),
    case(
        *("Back-Alley Bouncer", SHADOW, VOID, FOE),
        **{"this": "3", "Foe": None, "banished": ["Refresh", "Foe"], "discard": []},
    ),
    case("Blistersting Wasp", TIME, this="2 flying endurance"),
    case("Blistersting Wasp", SHADOW, this="2+5 flying"),
    case("Dune Phantom", this="1+5"),
    case("Dune Phantom", THRONE, this="1+5 flying"),
    case("Steelbound Dragon", this="3 flying", power=2),
    case("Steelbound Dragon", THRONE, this="6 flying", power=2),
    case("Heart of the Vault", FIRE, this="5", power=2),
    case("Heart of the Vault", TIME, this="5", drawn=1),
    case("Eilyn, Queen of the Wilds", this="4 flying", Ally="3 flying"),
    case("Corrupted Umbren", this="3+2 lifesteal"),
    case("Horned Vorlunk", this="4 cant_block"),
    case("Icicle Marksman", this="2"),
    case("Icicle Marksman", SPELL, "you", this="2", health=-3),
    case("Explorer Emeritus", this="1", power=1),
    case("Explorer Emeritus", TIME, this="1", power=1, drawn=1),
    case("Explorer Emeritus", TIME, PRIMAL, this="1", power=1, drawn=2),
    case("East-Wind Herald", this="1+3 flying"),
    case("East-Wind Herald", PRIMAL, this="1+3 flying", drawn=1),
    case("Rolant, the Iron Fist", this="4 endurance", Ally="3 endurance"),
    case("Vara, Vengeance-Seeker", this="4 unblockable lifesteal"),
    case("Sandstorm Titan", HAWK, this="5", Hawk="1", Bat="2"),
    case("Sandstorm Titan", TIME, this="5 endurance", Bat="2"),
    case("Renegade Valkyrie", this="1 flying berserk"),
    case("Renegade Valkyrie", FIRE, this="2 flying berserk"),
    case("Renegade Valkyrie", FIRE, JUSTICE, this="3 flying berserk"),
    case("Champion of Progress", TIME, this="4 endurance", power=1),
    case("Champion of Progress", JUSTICE, this="5", power=1),
    case("Xenan Destroyer", this="3 lifesteal cant_block", power=1),
    case("Xenan Destroyer", THRONE, this="4 lifesteal cant_block", power=1),
    case("Brilliant Discovery", power=3),
    case("Brilliant Discovery", THRONE, ROW, power=3, **CLEARED),
    case("Unfinished Business", JUSTICE, ALLY, power=2, Ally="5"),
    case("Unfinished Business", SHADOW, FOE, power=2, Foe="1"),
    case("Assembly Line", power=2),
    case("Assembly Line", FIRE, power=2, Grenadin="1 and 1"),
    case("Scouting Party", Yeti="2 and 2"),
    case("Scouting Party", THRONE, Yeti="2 and 2 and 2"),
    case("Xenan Augury", VOID, **VOIDED),
    case("Xenan Augury", THRONE, VOID, health=2, **VOIDED),
    case("Read the Stars", drawn=1),
    case("Read the Stars", HAWK, VOID, drawn=1, **VOIDED),
    case("Levitate", ALLY, power=2, Ally="3 flying"),
    case("Arcane Defense", FOE, BAT, drawn=1, Foe="2", Bat="1 flying"),
    case("Lightning Storm", THIRD, VOID, Bat=None, banished=["Bat", "Refresh"], discard=[]),
    case("Bolster", ALLY, power=2, Ally="3+3"),
    case("Hipshot", "Eremot", power=1, eremot=-3),
    case("Wisdom of the Elders", drawn=2),
    case("Pack Hunt", power=2),
    case("Pack Hunt", SEVEN, power=2, Ally="5"),
    case("Deathstrike", FOE, power=1, Foe=None, banished=["Foe"]),
]
ACQUIRED = {"discard": ["Refresh", "Hipshot"], "row": []}
STAND_INS = [
    case("Talir, Who Sees Beyond", ROW, this="5", drawn=1, **ACQUIRED),
    case("Kaleb, Uncrowned Prince", IDOL, this="4", **RELIC_GONE),
    case("Barbarian Camp", this=""),
    case("Barbarian Camp", THIRD, this="", drawn=1),
    case("Oblivion Spike", VOID, this="", **VOIDED),
    case("Oblivion Spike", SHADOW, VOID, this="", power=1, **VOIDED),
    case("Ripclaw Rider", ROW, this="4", **ACQUIRED),
    case("Ripclaw Rider", SPELL, ROW, this="5", **ACQUIRED),
    case("Sundial of Ages", this="", power=1),
    case("Muster Banner", ALLY, this="", Ally="4"),
    case("Warden's Rampart", ALLY, this="", Ally="3+2"),
    case("Clockwork Kiln", this="", power=1),
    case("Clockwork Kiln", THRONE, this="", power=1, Grenadin="1"),
    case("Shatter the Seal", IDOL, power=1, **RELIC_GONE),
    case("Grim Bargain", ALLY, power=3, Ally=None, discard=["Refresh", "Ally"]),
    case("Rally the Riders", power=1, Cavalry="2"),
    case("Rally the Riders", JUSTICE, power=1, Cavalry="3", Ally="4"),
    case("Clipped Wings", BAT, power=1, Bat="2"),
    case("Creeping Frost", power=2, Ally="2", Foe="2", Bat="1 flying"),
    case("Dust Courier", this="1", power=1),
    case("Dust Courier", THRONE, ROW, this="1", power=1, **CLEARED),
    case("Postern Sentry", this="2+2"),
    case("Tundra Stalker", this="2"),
    case("Tundra Stalker", PRIMAL, this="3"),
    case("Idol Breaker", IDOL, this="3", **RELIC_GONE),
    case("Amber Archivist", this="2", power=1),
    case("Amber Archivist", TIME, VOID, this="2", power=1, **VOIDED),
    case("Gloom Duelist", this="3"),
    case("Gloom Duelist", SHADOW, this="3 lifesteal"),
    case("Squall Rider", this="2 flying", power=1),
    case("Pit Horror", "your Grenadin", this="5 lifesteal"),
    case("Glacier Shaman", FOE, this="3", power=1, Foe="1"),
    case("Glacier Shaman", "else accept", this="3", power=1, drawn=1),
    case("Dune Colossus", this="5 endurance"),
    case("Dune Colossus", SEVEN, this="7 endurance"),
    case("Thunder Roc", this="4 flying", health=-1, eremot=-1),
    case("Thunder Roc", SPELL, this="4 flying", health=-1, eremot=-1, drawn=1),
]
# Played with two spells and two units of strength 1: both healths, the next hand, and tokens.
TRIGGERED = {
    "Acquisitive Crow": (25, 25 - 2 - 2, 6, []),
    "Gorgon Fanatic": (25 + 3, 25 - 2 - 2, 6, []),
    "Crimson Firemaw": (25, 25 - 2 - 4 - 2, 5, []),
    "Recurring Nightmare": (25, 25 - 2 - 2, 5, ["Cavalry 2"]),
    "Magma Javelin": (25, 25 - 2 - 2, 5, ["Magma Javelin"]),
    "Pilgrim's Well": (25 + 2, 25 - 2, 5, ["Pilgrim's Well"]),
    "Stormglass Lens": (25, 25 - 2 - 2, 5, ["Stormglass Lens"]),
    "Oath Captain": (25, 25 - 2 - 3 - 2, 5, []),
}


@pytest.mark.parametrize(("name", "company", "picks", "expected"), LISTED + STAND_INS)
def test_a_card_does_what_it_says_and_no_more(name, company, picks, expected):
    assert changes(name, company, picks) == expected


@pytest.mark.parametrize("name", TRIGGERED)
def test_a_trigger_fires_for_each_of_its_events(name):
    scene = Scene(plays=[name, SPELL, SPELL, THIRD, THIRD], deck=["Diplomacy"] * 6).round()
    assert (*scene.healths, len(scene.hand), scene.mine) == TRIGGERED[name]


def test_no_card_is_left_out_above():
    tested = {each.values[0] for each in LISTED + STAND_INS} | set(TRIGGERED)
    assert tested == {facts.name for facts in built_in().cards if facts.pool != "token"}


def test_the_mercenary_shows_the_influence_that_you_pick():
    plays = ["Beckoning Lumen", "Veteran Mercenary"]
    assert Scene("use Veteran Mercenary", "target Time", plays=plays).health == 27
    assert Scene("use Veteran Mercenary", "target Fire", plays=plays).health == 25


def test_kaleb_gives_one_of_two_options():
    kaleb = "Kaleb, Uncrowned Prince"
    scene = Scene(f"use {kaleb}", plays=[kaleb], eremot_in_play=["Magma Javelin"])
    scene.do(f"else target your {kaleb}")
    assert (scene.mine, scene.theirs) == ([f"{kaleb} 4 berserk"], ["Magma Javelin"])
    assert scene.legal == ["pass"]


def test_a_sacrifice_cannot_be_declined():
    scene = Scene(plays=[THIRD, "Grim Bargain"], seek_powers=0, mercenaries=0)
    assert scene.legal == ["use Grim Bargain"]
    assert scene.do("use Grim Bargain").legal == ["target your Third"]


def test_the_listed_forge_cards_have_the_published_shape():
    cards = [each for each in built_in().in_pool("forge") if each.basis == "listing"]
    assert Counter(c.type for c in cards) == {"unit": 38, "spell": 14}
    assert Counter(c.cost for c in cards) == {1: 4, 2: 10, 3: 14, 4: 11, 5: 7, 6: 4, 7: 2}
    symbols = Counter(word for c in cards for word in c.influence)
    assert symbols == {"fire": 10, "time": 13, "justice": 10, "primal": 16, "shadow": 15}
    assert sum(c.warp for c in cards) == 15


def test_the_forge_has_100_cards_of_which_33_are_marked_as_stand_ins():
    assert Counter(each.copies for each in built_in().in_pool("forge")) == {1: 70, 2: 15}
    marked = {row["name"] for row in ETERNAL.cards() if row["basis"] == "stand-in"}
    assert marked == {each.values[0] for each in STAND_INS} | set(TRIGGERED)
    assert ETERNAL.set_up(ETERNAL.variant(), "Open").stand_in_share == 33 / (100 + 10 + 3 + 7)


def test_the_starter_units_are_one_for_each_pair_of_influences():
    pairs = [each.influence for each in built_in().in_pool("starter_unit")]
    assert (len(set(pairs)), set(map(len, pairs))) == (10, {2})


def test_knobs_change_a_cards_numbers():
    knobs = {"cards.hipshot.damage": 5, "cards.hipshot.cost": 1, "cards.hipshot.warp": True}
    scene = Scene(plays=["Diplomacy"], row=["Hipshot"], knobs=knobs)
    assert scene.do("warp Hipshot", "use Hipshot", "target Eremot").eremot_health == 20
    knobs = {"cards.yeti.strength": 4, "cards.snowrager.at_least": 4}
    scene = Scene(plays=["Snowrager", "Scouting Party"], knobs=knobs)
    assert scene.mine == ["Snowrager 1 berserk", "Yeti 4", "Yeti 4"]

from pathlib import Path

import pytest

from sim import InputError
from sim.games.summoner_wars import SOLO


@pytest.fixture
def variant(tmp_path):
    def load(text, knobs=None):
        (tmp_path / "mine.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return SOLO.variant(tmp_path / "mine.toml", knobs)

    return load


def test_the_manuals_example():
    gentle = SOLO.variant(str(Path(__file__).parents[3] / "docs/examples/gentle.toml"))
    assert (gentle.name, gentle["horde.waves"], gentle["hand_size"]) == (
        "Gentle start",
        (1, 1, 2),
        5,
    )


def test_a_file_builds_on_its_preset_and_set_goes_on_top(variant):
    text = 'preset = "Streamlined"\n[knobs]\nhand_size = 6\nhit_on = 4\nreshuffle = false'
    mine = variant(text, {"HAND SIZE": "7"})
    assert (mine.name, mine.preset) == ("mine", "streamlined")
    assert [mine[k] for k in ("hand_size", "hit_on", "reshuffle", "events_per_turn")] == [
        7,
        4,
        False,
        1,
    ]


@pytest.mark.parametrize(
    "text", ['[knobs]\n"horde.wave" = 3', "[knobs]\nhorde.wave = 3", '[knobs.Horde]\nWave = "3"']
)
def test_a_dotted_name_in_any_of_tomls_forms(variant, text):
    assert variant(text).changes == {"horde.wave": 3}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[knobs]\nhorde.wave = 13", "horde.wave: '13' is not allowed"),
        ("[knobs]\nhand_size = true", "hand_size: 'true' is not allowed"),
        ("[knobs]\nhand_size = 5\nhand-size = 6", "set twice"),
        ("hand_size = 6", "unknown key 'hand_size'. The keys are"),
        ('preset = "clasic"', "Did you mean classic"),
        ("format = 2\nnovelty = 1", "Upgrade Talus"),
        ("name = \u201cMine\u201d", "straight quotes"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("#" * 1_000_001, "larger than"),
        (b"PK\x03\x04\x00\x00", "not a text file"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_named_with_the_cause(variant, text, message):
    with pytest.raises(InputError, match=f"mine.toml: .*{message}"):
        variant(text)


def test_a_missing_file_and_an_unknown_preset():
    with pytest.raises(InputError, match=r"nowhere.toml: cannot read it"):
        SOLO.variant("nowhere.toml")
    with pytest.raises(InputError, match=r"Choose from classic, streamlined, or give a .toml file"):
        SOLO.variant("hard")

"""Short ways to write a user's cards."""

from sim.formats.files import inline_toml

ENEMY, FRIEND = ({"side": side, "is": ["unit"]} for side in ("enemy", "friend"))


def unit(*mechanisms, **numbers):
    facts = {"name": "Novice", "class": "common", "attack": 1, "life": 4, "cost": 1}
    return {"unit": [facts | {"range": "melee", "mechanism": list(mechanisms)} | numbers]}


def event(*steps, **keys):
    mechanism = {"when": "played", "steps": list(steps), **keys}
    return {"event": [{"name": "Trick", "mechanism": [mechanism]}]}


def write_toml(path, tables):
    path.write_text("\n".join(f"{key} = {inline_toml(value)}" for key, value in tables.items()))
    return path


def write_rules(folder, tables, faction="Shadow Elves"):
    """A rules file that names a card file of these tables."""
    write_toml(folder / "cards.toml", {"faction": faction, **tables})
    return write_toml(folder / "rules.toml", {"card_files": ["cards.toml"]})

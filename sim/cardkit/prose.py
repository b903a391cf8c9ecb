"""The bits of English from which every game words its cards."""

from collections.abc import Iterable, Mapping, Sequence

from sim.contract.scenes import Note

CHANGED = "Changed from the printed card"
_PLURALS = {"die": "dice", "hex": "hexes", "magic": "magic"}


def counted(number: int, words: str) -> str:
    """Such as "1 more die" and "2 more dice"."""
    return f"{number} {words if number == 1 else plural(words)}"


def plural(words: str) -> str:
    *before, noun = words.split()
    return " ".join([*before, _PLURALS.get(noun, f"{noun}s")])


def series(items: Iterable[str], conjunction: str = "and") -> str:
    """Such as "a, b and c". Empty items are left out."""
    *most, last = [item for item in items if item] or [""]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def spaced(*words: str | None) -> str:
    return " ".join(filter(None, words))


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "."


def differences(printed: Mapping[str, object], played: Mapping[str, object]) -> list[str]:
    """Such as "attack 3, not 2". What one side lacks is "none" there."""
    keys = {**printed, **played}
    pairs = ((key, played.get(key, "none"), printed.get(key, "none")) for key in keys)
    return [f"{key} {new}, not {old}" for key, new, old in pairs if new != old]


def changed_notes(changes: Sequence[str]) -> tuple[Note, ...]:
    return (Note(CHANGED, "; ".join(changes) + "."),) if changes else ()


def former_text(text: str) -> str:
    """One of the changes of a card whose abilities are not the printed ones."""
    return f'its printed text is "{text}"' if text else "it has no printed ability"

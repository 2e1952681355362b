"""The phrases of a world's goal, such as "cube inside bin"."""

from dataclasses import dataclass

from rig.errors import Refused
from rig.files import suggest

EVENTS = ("touched", "lifted")  # they stay true once they have happened
PLACES = ("inside", "on", "near")


@dataclass(frozen=True, slots=True)
class Phrase:
    """Something that is said of an `item`. A place also has the `target` that it lies at."""

    item: str
    word: str
    target: str = ""

    def __str__(self) -> str:
        return f"{self.item} {self.word} {self.target}".rstrip()

    @property
    def names(self) -> tuple[str, ...]:
        return (self.item, self.target) if self.target else (self.item,)


def parse_phrases(texts: str | tuple[str, ...], origin: str) -> tuple[Phrase, ...]:
    """Read one phrase or several. `origin` names the file and the key in any error."""
    return tuple(_parse(text, origin) for text in ((texts,) if isinstance(texts, str) else texts))


def _parse(text: str, origin: str) -> Phrase:
    match text.split():
        case [item, word] if word in EVENTS:
            return Phrase(item, word)
        case [item, word, target] if word in PLACES and item != target:
            return Phrase(item, word, target)
        case [_, word] | [_, word, _] if word not in (*EVENTS, *PLACES):
            remedy = suggest(word, (*EVENTS, *PLACES))
        case _:
            remedy = "Write `A touched`, `A lifted`, `A inside B`, `A on B` or `A near B`."
    raise Refused(f"{origin} cannot say `{text}`.", remedy)

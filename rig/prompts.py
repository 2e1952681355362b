"""Questions asked a line at a time, while no arm is powered."""

import sys

from rig.errors import Refused


class Questions:
    def __init__(self, yes: bool) -> None:
        self.yes = yes

    def tell(self, text: str) -> None:
        print(text, file=sys.stderr)

    def ask(self, question: str, flag: str) -> str:
        """`flag` answers the question without asking."""
        if not self.yes:
            print(question, end=" ", file=sys.stderr, flush=True)
            if line := sys.stdin.readline():
                return line.strip()
        raise Refused(f"\nThere is nobody to ask: {question}", f"Give {flag}.")

    def confirm(self, question: str, flag: str) -> bool:
        while (answer := self.ask(f"{question} [y/n]", flag).lower()) not in (
            "y",
            "yes",
            "n",
            "no",
        ):
            pass
        return answer.startswith("y")

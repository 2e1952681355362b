"""Messages, and questions that are asked a line at a time, while no arm is powered."""

import sys

from rig.errors import Refused
from rig.progress import print_above


def tell(text: str) -> None:
    """Print a message on standard error, which leaves standard output to results."""
    print_above(text)


class Questions:
    """Asks on the terminal. With `yes`, or at the end of input, a question is refused."""

    def __init__(self, yes: bool) -> None:
        self.yes = yes

    @property
    def attended(self) -> bool:
        """Whether someone sits at a terminal, so that an optional question is worth asking."""
        return not self.yes and sys.stdin is not None and sys.stdin.isatty()

    def ask(self, question: str, flag: str) -> str:
        """Ask for a line. `flag` is the option that would answer it without asking."""
        if not self.yes:
            print(question, end=" ", file=sys.stderr, flush=True)
            if line := sys.stdin.readline():
                return line.strip().encode(errors="replace").decode()  # without any stray byte
        raise Refused(f"\nThere is nobody to ask: {question}", f"Give {flag}.")

    def confirm(self, question: str, flag: str) -> bool:
        """Ask until the answer is yes or no."""
        while True:
            answer = self.ask(f"{question} [y/n]", flag).lower()
            if answer in ("y", "yes", "n", "no"):
                return answer.startswith("y")

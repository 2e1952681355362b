"""The task of a run's episodes, which the operator can change between them and during one."""

from collections.abc import Callable
from dataclasses import replace

from rig.console.choices import BACK, KEEP_TEXT, NEW_TASK
from rig.console.operator import Choice, Prompt, Reply
from rig.rollouts.supervisor import Supervisor

MAX_KNOWN = 9  # a digit picks from them


class Tasks:
    """The task that episodes begin with, and the others so far, which a digit brings back."""

    def __init__(self, first: str) -> None:
        self.opening = first
        self._known = [first] if first else []

    def between_episodes(
        self, prompt: Prompt, supervisor: Supervisor, ask: Callable[[Prompt], Reply | None]
    ) -> Reply | None:
        """Ask until the answer is no change of task. A change holds for all later episodes."""
        while reply := ask(self.offer(prompt, self.opening)):
            if (task := self.chosen(reply.choice_id, self.opening, supervisor)) is None:
                break
            self.opening = task
        return reply

    def offer(self, prompt: Prompt, current: str) -> Prompt:
        """The prompt, with the task that is `current` and the choices that change it."""
        others = (choice for choice, task in self._choices().items() if task != current)
        lines = (f"Task: {current}",) if current else ()
        choices = (*prompt.choices, NEW_TASK, *others)
        return replace(prompt, choices=choices, lines=(*lines, *prompt.lines))

    def chosen(self, choice_id: str, current: str, supervisor: Supervisor) -> str | None:
        """The task after a choice, or None if that is none of these. The arm holds for typing."""
        if choice_id != NEW_TASK.id:
            return next((task for c, task in self._choices().items() if c.id == choice_id), None)
        lines = ("The arm holds until you answer.",)
        reply = supervisor.ask(Prompt("typing", "Type the task", (KEEP_TEXT, BACK), lines))
        if not (task := reply.text.strip()):
            return current
        if task not in self._known:
            self._known = [*self._known[: MAX_KNOWN - 1], task]  # the others keep their digits
        return task

    def _choices(self) -> dict[Choice, str]:
        return {
            Choice(f"task:{number}", task, (str(number),)): task
            for number, task in enumerate(self._known, 1)
        }

"""The choices that jobs offer, with their keys."""

from rig.console.operator import ENTER, ESCAPE, LEFT, RIGHT, TAB, Choice

START = Choice("start", "start", (ENTER,))
QUIT = Choice("quit", "quit", (ESCAPE, "q"))
GO_ON = Choice("go-on", "go on", (ENTER,))
PARK_AND_QUIT = Choice("park", "park", (ESCAPE, "q", "p"))  # the keys that finish a job too
RESUME = Choice("resume", "resume", ("r",))
PARK = Choice("park", "park", ("p",))
TAKE_OVER = Choice("take-over", "take over with the leader", (TAB,))
HAND_BACK = Choice("take-over", "hand the arm back", (TAB,))
NEW_TASK = Choice("new-task", "another task", ("t",))

# While recording demonstrations.
NEXT = Choice("next", "next", (RIGHT, "n"))
REDO = Choice("redo", "redo", (LEFT, "r"))
FINISH = Choice("finish", "finish", (ESCAPE, "q"))

# Verdicts.
SUCCESS = Choice("success", "success", ("s",))
FAILURE = Choice("failure", "failure", ("f",))
VOID = Choice("void", "void", ("x",))
UNSCORED = Choice("unscored", "leave unscored", (ENTER,))
UNDO = Choice("undo", "undo", ("u",))
REASON = Choice("reason", "reason", ("r",))
NOTE = Choice("note", "note", ("n",))
OTHER_REASON = Choice("other-reason", "type another", ("t",))
KEEP_TEXT = Choice("keep", "keep", (ENTER,), asks_text=True)
BACK = Choice("back", "back", (ESCAPE,))

# Between episodes and trials.
END_RUN = Choice("finish", "finish", ("q",))
PAUSE_SESSION = Choice("quit", "quit, to resume later", ("q",))
END_EARLY = Choice("show-result", "finish and show the result", ("q",))
SHOW_RESULT = Choice("show-result", "show the result", (ENTER, "q"))

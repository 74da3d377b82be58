"""The reasons that a call does not run."""


class NotPermitted(Exception):
    """The function did not run."""

    advice = ""

    def __init__(self, reason: str, thread_id: str | None = None) -> None:
        super().__init__(reason)
        self.thread_id = thread_id

    @property
    def for_model(self) -> str:
        """What happened and what to do next, to hand to a model in place of the tool's result."""
        return f"This call did not run. {self}\n{self.advice}".strip()


class Rejected(NotPermitted):
    """Policy or a person said no, the thread ended undecided, or its approval is used up."""

    advice = "Do not try to get the same effect in another way. Follow the reason given, or tell the user."


class Stopped(Rejected):
    """The gate wants the agent to stop, and not only to leave out this call."""

    advice = "Make no other call. End your turn, and tell the user."


class ChangesRequested(Rejected):
    """A person wants another call than this one, and no revision was made."""

    advice = "Make a new call with those changes, or tell the user."


class Lapsed(Rejected):
    """Nobody said no, but the thread ended undecided, or its approval is used up or too old."""

    advice = "If it is still needed, and has not been done already, a new call asks again."


class AnotherCall(Rejected):
    """The thread is about some other call, and was left as it is."""


class TimedOut(NotPermitted):
    """Nobody answered in time. The thread is still open, and can be resumed."""

    advice = "Tell the user that it needs a person's approval."


class StillWaiting(TimedOut):
    """Nobody answered in time, and a repeat of the call will rejoin its thread."""

    advice = (
        "Give the user that address. Then repeat the same call, with exactly the same arguments:"
        " it rejoins this review, and runs once it is approved."
    )


class GateError(NotPermitted):
    """The gate was unreachable, refused the request, or gave an answer that could not be trusted."""

    advice = "The approval gate could not permit it. Tell the user, and do not work around the gate."

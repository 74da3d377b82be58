"""The one exception for things that an operator can put right."""


class Problem(Exception):
    """Its message names the cause and the way forward, and is shown without a traceback."""

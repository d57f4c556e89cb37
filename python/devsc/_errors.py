class CompileError(Exception):
    """The compiler refused the model. The message is the compiler's."""


class Fault(Exception):
    """A run entered the illegal state, or reached a limit."""


class ModelWarning(UserWarning):
    """What the compiler or the simulator said of work that it finished."""

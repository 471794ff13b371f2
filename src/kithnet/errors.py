"""The errors that kithnet raises. Each message is one line that names the cause."""


class KithnetError(Exception):
    """The root of every error that kithnet raises on purpose."""


class InputError(KithnetError, ValueError):
    """A file or table cannot be read, or could be read in more than one way."""


class OutputError(KithnetError, OSError):
    """A result cannot be written where or how it was asked for."""


class ParameterError(KithnetError, ValueError):
    """A parameter is impossible, alone or together with another."""


class ClusterError(KithnetError):
    """A cluster cannot be reached, or cannot do the work."""

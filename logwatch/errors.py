"""The errors that users meet. Each message names the place and the cure."""


class LogwatchError(Exception):
    """The base of every error that is shown as a message, without a traceback."""

    exit_status = 2


class SettingError(LogwatchError, ValueError):
    """A mistake in an argument, the config or a rule file."""


class CannotTellError(LogwatchError):
    """There is nothing to judge, or the store cannot be used."""

    exit_status = 3

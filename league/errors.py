"""Why a request is refused. Bad input is the contract's `InvalidInput`, which names the field."""

from gameplugins.contract import InvalidInput

__all__ = ["Conflict", "Forbidden", "GameFault", "InvalidInput", "Refused", "TooOften"]


class Refused(Exception):
    """`code` is stable, for programs; the message is for people."""

    def __init__(self, code: str, message: str, **detail: object) -> None:
        super().__init__(message)
        self.code = code
        self.detail = detail


class Forbidden(Refused):
    """The caller may see this, but may not do it."""

    def __init__(self, message: str) -> None:
        super().__init__("forbidden", message)


class Conflict(Refused):
    """It doesn't fit the present state, which may have changed since the caller looked."""


class TooOften(Refused):
    """It may be tried again in `wait` seconds."""

    def __init__(self, code: str, message: str, wait: int) -> None:
        super().__init__(code, message)
        self.wait = wait


class GameFault(Conflict):
    """The plugin is gone, has changed too much, or raised."""

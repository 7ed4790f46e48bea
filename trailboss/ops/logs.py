"""Log lines that nobody's text can forge, and that give away no secret."""

import logging
import re
import time

_SECRETS = re.compile(
    # Whoever has a link with a token can use it.
    r"((?:/|%2F)(?:join|shared|gazette|calendars|accounts(?:/|%2F)reset(?:/|%2F)[\w-]+)(?:/|%2F))"
    r"(?!\d+/)[\w-]+"
    # PostgreSQL quotes the row that it refuses, which may be an account or a session.
    r"|(DETAIL:  ).*"
)


class Formatter(logging.Formatter):
    """Only the first line of a record begins at the margin."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%dT%H:%M:%SZ")
        self.converter = time.gmtime

    def format(self, record: logging.LogRecord) -> str:
        text = _SECRETS.sub(r"\1\2[hidden]", super().format(record))
        return "\n    ".join(_printable(line) for line in text.split("\n"))


def _printable(line: str) -> str:
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in line)

"""The calls that a worker makes to the harness. The Go package's comment describes them."""

import os
import sys
from collections.abc import Mapping
from urllib.parse import urlencode
from urllib.request import urlopen

BROKER = os.environ["BROKER"]
QUEUE = os.environ["QUEUE"]


def settings() -> dict[str, str]:
    return dict(argument.split("=", 1) for argument in sys.argv[1:])


def ready(effective: Mapping[str, object]) -> None:
    _call("ready", {"pid": os.getpid(), **effective})


def sent() -> None:
    _call("sent", {})


def handle(message: int) -> None:
    """Take as long as the scenario's handler does, and raise if that fails."""
    _call("run", {"message": message, "pid": os.getpid()})


def _call(path: str, query: Mapping[str, object]) -> None:
    try:
        urlopen(f"{os.environ['HARNESS']}/{path}?{urlencode(query)}").close()
    except OSError as error:
        # Celery pickles what a task raises, and an HTTP error holds a socket.
        raise RuntimeError(str(error)) from None

"""The commands that set closeread up for use: serve and download."""

import logging
import os
from argparse import Namespace
from collections.abc import Iterator
from typing import get_args

from closeread.choice.models import INSTRUCTION
from closeread.choice.reader import ChoiceReader
from closeread.cli.reading import case_reader, choice_model_in, hardware
from closeread.runtime.base import OFFLINE_VARIABLE, Base
from closeread.runtime.download import bundle, fetch
from closeread.runtime.folder import SHIPPED, ModelFolder, Reader, find_model
from closeread.text.terminal import printable

_log = logging.getLogger(__name__)


def serve(arguments: Namespace) -> None:
    from closeread.web import server

    choice_model = arguments.choice_model or choice_model_in(arguments.model)
    server.serve(
        host=arguments.host,
        port=arguments.port,
        token=arguments.token or os.environ.get("CLOSEREAD_TOKEN"),
        load_temporal=lambda: case_reader(arguments),
        load_choice=lambda: ChoiceReader.load(choice_model, **hardware(arguments)),
    )


def _default_models() -> Iterator[tuple[str, ModelFolder | Base]]:
    """As the readers find them, whatever folders the working directory has."""
    # temporal-large has a base of its own, of over a gigabyte, so it must be named.
    for name in (*get_args(Reader), INSTRUCTION):
        yield name, find_model(SHIPPED / name)


def download(arguments: Namespace) -> None:
    named = ((name, find_model(name)) for name in arguments.models)
    for name, model in named if arguments.models else _default_models():
        if arguments.to:
            print(printable(f"{name}: {bundle(model, name, arguments.to)}"))
        else:
            fetch(model)
            print(printable(f"{name}: ready"))
    if arguments.to:
        _log.info("On the other machine, set %s to this folder.", OFFLINE_VARIABLE)

"""The commands that set closeread up for use: serve and download."""

import logging
import os
from argparse import Namespace
from importlib.util import find_spec
from typing import get_args

from closeread.choice.reader import ChoiceReader
from closeread.cli.reading import hardware
from closeread.runtime.base import INSTRUCTION_MODEL, OFFLINE_VARIABLE
from closeread.runtime.download import bundle, fetch
from closeread.runtime.folder import Reader, find_model
from closeread.temporal.reader import TemporalReader

_log = logging.getLogger(__name__)


def serve(arguments: Namespace) -> None:
    from closeread.web import server

    server.serve(
        host=arguments.host,
        port=arguments.port,
        token=arguments.token or os.environ.get("CLOSEREAD_TOKEN"),
        load_temporal=lambda: TemporalReader.load(arguments.model, **hardware(arguments)),
        load_choice=lambda: ChoiceReader.load(arguments.choice_model, **hardware(arguments)),
    )


def download(arguments: Namespace) -> None:
    # The instruction model is a gigabyte, and of no use without the torch extra.
    # temporal-large has a base of its own, larger still, so it must be named.
    usual = [*get_args(Reader), *([INSTRUCTION_MODEL] if find_spec("transformers") else [])]
    for name in arguments.models or usual:
        model = find_model(name)
        if arguments.to:
            print(f"{name}: {bundle(model, name, arguments.to)}")
        else:
            fetch(model)
            print(f"{name}: ready")
    if arguments.to:
        _log.info("On the other machine, set %s to this folder.", OFFLINE_VARIABLE)

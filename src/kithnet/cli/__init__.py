"""The `kithnet` command: one thin module a subcommand, each loaded only when it is called."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import Any

from cyclopts import App, CycloptsError, Parameter

from kithnet.cli.interruption import no_lost_interrupt
from kithnet.cli.mistakes import explained, refuse_fractions
from kithnet.cli.output import TerminalDisplay, note
from kithnet.errors import KithnetError
from kithnet.runtime import progress
from kithnet.version import __version__

COMMANDS = {
    "replicate": "The main job: measure a network, fit a model, draw look-alikes and compare.",
    "measure": "Measure a network.",
    "fit": "Fit a model to a network and save it.",
    "design": "Build a model from a few published numbers.",
    "sample": "Draw networks of any size from a saved model.",
    "compare": "Show how close other networks are to a real one.",
    "spread": "Run an epidemic, a rumour, opinions or a virus on networks or models.",
    "grow": "Grow a network by Hsiao's model.",
    "sweep": "Measure the growth model over a grid of its parameters.",
    "convert": "Write a network in another format.",
}


def run(arguments: Sequence[str]) -> int:
    """Run one command and return its exit status."""
    try:
        with no_lost_interrupt():
            _app(arguments)(arguments, exit_on_error=False, print_error=False)
        sys.stdout.flush()
    except CycloptsError as error:
        return _fail(explained(error), 2)
    except KithnetError as error:
        return _fail(str(error), 2)
    except MemoryError:
        return _fail("this machine ran out of memory", 2)
    except KeyboardInterrupt:
        return _fail("interrupted", 130)
    except BrokenPipeError:  # the reader has seen enough, as `head` does
        _drop_output()
        return 141
    except OSError as error:
        if error.filename is None:
            _drop_output()
            return _fail(error.strerror or str(error), 2)
        return _fail(f"{error.filename}: {error.strerror}", 2)
    return 0


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # its encoding may lack the letters of a name
        sys.stdout.reconfigure(errors="backslashreplace")
    progress.display = TerminalDisplay()
    gc.set_threshold(100_000)  # importing makes many objects and no garbage
    status = run(sys.argv[1:])
    gc.freeze()  # nor is a last collection of use
    sys.exit(status)


def _app(arguments: Sequence[str]) -> App:
    called = arguments[0] if arguments and arguments[0] in COMMANDS else None
    app = App(
        name="kithnet",
        help="Realistic synthetic social networks. Each command has its own --help.\n\n"
        "Example: kithnet replicate messages.csv --mutual --largest-component -o out",
        help_format="markdown" if called else "plaintext",  # its parser is slow to import
        version=__version__,
        default_parameter=Parameter(negative=()),
        config=refuse_fractions,
        result_action="return_value",
        suppress_keyboard_interrupt=False,
    )
    for position, (name, summary) in enumerate(COMMANDS.items()):
        # A summary lets the list of commands load none of them. The one called has its own help.
        brief: dict[str, Any] = {} if name == called else {"help": summary}
        app.command(f"kithnet.cli.{name}:command", name=name, sort_key=position, **brief)
    return app


def _drop_output() -> None:
    """Python would otherwise try what is left of it again on exit, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(cause: str, status: int) -> int:
    note(f"kithnet: {cause}".replace("\n", " "))
    return status

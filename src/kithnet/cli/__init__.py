"""The `kithnet` command: one thin module a subcommand, each loaded only when it is called."""

import sys
from collections.abc import Sequence

from cyclopts import App, CycloptsError, Parameter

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

app = App(
    name="kithnet",
    help="Realistic synthetic social networks.",
    version=__version__,
    default_parameter=Parameter(negative=()),
    result_action="return_value",
)
for position, (name, summary) in enumerate(COMMANDS.items()):
    app.command(f"kithnet.cli.{name}:command", name=name, help=summary, sort_key=position)


def run(arguments: Sequence[str]) -> int:
    """Run one command and return its exit status."""
    try:
        app(arguments, exit_on_error=False, print_error=False)
    except (KithnetError, CycloptsError) as error:
        return _fail(" ".join(str(error).split("\n")), 2)
    except MemoryError:
        return _fail("this machine ran out of memory", 2)
    except KeyboardInterrupt:
        return _fail("interrupted", 130)
    return 0


def main() -> None:
    progress.display = TerminalDisplay()
    sys.exit(run(sys.argv[1:]))


def _fail(cause: str, status: int) -> int:
    note(f"kithnet: {cause}")
    return status

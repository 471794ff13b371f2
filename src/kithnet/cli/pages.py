"""`--report` and `--plot`, as every command that has them checks and writes them."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from kithnet.cli.output import note
from kithnet.errors import OutputError
from kithnet.io.safe import check_outputs, is_stream
from kithnet.report import Result, check_plot, save_plot, write_report

if TYPE_CHECKING:
    from kithnet.network import Network


@dataclass(frozen=True)
class Pages:
    report: Path | None
    plot: Path | None
    draw_real: bool = False

    def check(self, inputs: Iterable[Path], tables: Iterable[Path | None] = ()) -> None:
        """Refuse bad names for these and for the command's result tables, before the work."""
        tables = list(tables)
        check_outputs([*tables, self.report, self.plot], inputs)
        check_plot(self.plot)
        page = self.report
        # Otherwise `--report a.csv b.csv`, with the page's name forgotten, would replace a network.
        if page and page.suffix.lower() not in (".html", ".htm") and not is_stream(page):
            raise OutputError(f"cannot save a report as {page}: its name must end in .html")
        for table in filter(None, tables):
            from kithnet.io.tables import check_table_name

            check_table_name(table)

    def write(self, result: Result, command: str, network: "Network | None" = None) -> None:
        if self.report:
            write_report(
                result, self.report, command=command, network=network, draw_real=self.draw_real
            )
            note(f"Wrote {self.report}")
        if self.plot:
            save_plot(result, self.plot, network=network, draw_real=self.draw_real)
            note(f"Wrote {self.plot}")

"""`rig report` and `rig.report`: the tally of some recordings, and its page and spreadsheet."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from rig.analysis.pages.trial_csv import write_csv
from rig.analysis.tally import ReportResult, make_report
from rig.errors import Refused, refusing_disk_errors
from rig.options import check_writable, optional_path
from rig.progress import Progress
from rig.recordings.specs import GivenDataset, dataset_specs
from rig.results import to_json


def report(
    recordings: GivenDataset | Iterable[GivenDataset],
    *,
    html: str | Path | None = None,
    csv: str | Path | None = None,
) -> dict[str, Any]:
    """Tally scored recordings, and return what `rig report --json` prints."""
    if not (specs := dataset_specs(recordings)):
        raise Refused("There is no recording to report on.")
    with refusing_disk_errors():
        return to_json(report_on(specs, optional_path("--html", html), optional_path("--csv", csv)))


def report_on(
    recordings: Sequence[str], html: Path | None = None, csv: Path | None = None
) -> ReportResult:
    """Tally scored recordings, and write whichever files are asked for."""
    check_writable(html, ".html", ".htm")
    check_writable(csv, ".csv")
    with Progress("Reading the trials"):
        tally = make_report(recordings)
    if csv:
        write_csv(tally, csv)
    if html:
        from rig.analysis.pages.session_page import write_session_page  # matplotlib is slow

        write_session_page(tally, html)
    return tally.result

"""`rig report`: the tally of some recordings, and its page and spreadsheet."""

from collections.abc import Sequence
from pathlib import Path

from rig.analysis.pages.trial_csv import write_csv
from rig.analysis.tally import ReportResult, make_report
from rig.options import check_writable


def report(
    recordings: Sequence[str], html: Path | None = None, csv: Path | None = None
) -> ReportResult:
    """Tally scored recordings, and write whichever files are asked for."""
    check_writable(html, ".html", ".htm")
    check_writable(csv, ".csv")
    tally = make_report(recordings)
    if csv:
        write_csv(tally, csv)
    if html:
        from rig.analysis.pages.session_page import write_session_page  # matplotlib is slow

        write_session_page(tally, html)
    return tally.result

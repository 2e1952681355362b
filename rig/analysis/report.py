"""`rig report`: the tally of some recordings, and its page and spreadsheet."""

from collections.abc import Sequence
from pathlib import Path

from rig.analysis.tally import ReportResult, make_report
from rig.options import check_writable


def report(
    recordings: Sequence[str], html: Path | None = None, csv: Path | None = None
) -> ReportResult:
    """Tally scored recordings, and write whichever files are asked for."""
    check_writable(html)
    check_writable(csv)
    tally = make_report(recordings)
    if html or csv:
        from rig.analysis.pages import session_page  # matplotlib is slow to import

        if html:
            session_page.write_session_page(tally, html)
        if csv:
            session_page.write_csv(tally, csv)
    return tally.result

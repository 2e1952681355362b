"""The report that a finished session keeps in its recording."""

from pathlib import Path

from rig.analysis.tally import ReportResult, make_report
from rig.errors import Refused, refusing_disk_errors
from rig.prompts import tell
from rig.recordings.layout import REPORT_PATH


def write_report(root: Path) -> tuple[ReportResult, Path | None]:
    """A recording's figures, and its page unless that could not be written."""
    from rig.analysis.pages.session_page import write_session_page  # matplotlib is slow to import

    here = Path.cwd()
    report = make_report([str(root.relative_to(here) if root.is_relative_to(here) else root)])
    try:
        with refusing_disk_errors():
            write_session_page(report, root / REPORT_PATH)
    except Refused as error:  # the figures are worth having without it
        tell(f"The report's page was not written. {error}")
        return report.result, None
    return report.result, root / REPORT_PATH

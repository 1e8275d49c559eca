"""Results drawn as HTML. The web page draws with the same scripts and styles."""

from closeread.report.render import notebook_frame, render_report

__all__ = ["notebook_frame", "render_report"]

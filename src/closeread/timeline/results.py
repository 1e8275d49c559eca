"""A released import path."""

from closeread.chronology.results import (
    Before,
    Conflict,
    Overlap,
    StatedTime,
    Timeline,
    TimelineEvent,
)

__all__ = ["Before", "Conflict", "Overlap", "StatedTime", "Timeline", "TimelineEvent"]

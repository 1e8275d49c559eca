"""The time in which a sentence is set: its stamp's, its heading's or the story's."""

from typing import Literal

from closeread.timex.arithmetic import day_of, length, spanning
from closeread.timex.context.story import Story, Told
from closeread.timex.values import DAY, Period, Setting


def setting_of(story: Story, reached: Told | None) -> Setting | None:
    """`reached` is the story's time at this sentence, if it has one."""
    if story.stamps:
        return _own(story.stamps[-1][1], "stamp")
    heading = story.headings[-1][1] if story.headings else None
    if reached and reached.place == "prose":
        period = _whole(reached.period)
        if not (heading and period == _whole(heading.period)):
            return Setting(time=reached.time, period=period, basis="told")
    if heading:
        return _own(heading, "stamp" if heading.place == "turn" else "heading")
    if story.title:
        period = _whole(_own(story.title, "heading").period)
        return Setting(time=story.title.time, period=period, basis="told")
    return _own(story.written, "written") if story.written else None


def _whole(period: Period) -> Period:
    return period if length(period) > DAY else day_of(period)


def _own(told: Told, basis: Literal["stamp", "heading", "written"]) -> Setting:
    """Under "1861-1863", a sentence may lie in any of those years."""
    period, until = told.period, told.time.until
    if until and length(period) >= DAY:
        period = spanning(period, until)
    return Setting(time=told.time, period=period, basis=basis)

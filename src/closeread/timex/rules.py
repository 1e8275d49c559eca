"""The name of every rule that a trace can hold."""

from typing import get_args

from closeread.timex.context import references
from closeread.timex.context.anchors import ContextRule
from closeread.timex.grammar import durations, finding, joining

RULE_NAMES: tuple[str, ...] = (
    *(rule.name for rule in finding.RULES),
    *joining.JOINS,
    *("restated-clock", "event", "bare-number", "range", "list"),
    *get_args(ContextRule),
    *references.RULES,
    *durations.RULES,
)

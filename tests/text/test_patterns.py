"""A pattern that is compiled late behaves as one that is compiled at once."""

import gc
import pkgutil
import re
from importlib import import_module

import pytest

from closeread.text.patterns import lazy_regex


def test_it_matches_with_its_flags():
    pattern = lazy_regex(r"(?P<day>mon|tue)day", re.IGNORECASE)
    assert pattern.search("On MONDAY", 2)["day"] == "MON"
    assert dict(pattern.groupindex) == {"day": 1}


def test_nothing_is_compiled_until_it_is_used():
    pattern = lazy_regex("(")
    assert pattern.pattern == "("
    with pytest.raises(re.error):
        pattern.match("")


def test_every_rule_compiles():
    for name in ("chronology", "documents.structure", "english", "questions", "timex"):
        package = import_module(f"closeread.{name}")
        for module in pkgutil.walk_packages(package.__path__, f"closeread.{name}."):
            import_module(module.name)
    kind = type(lazy_regex(""))
    patterns = [one for one in gc.get_objects() if type(one) is kind and one.pattern != "("]
    assert len(patterns) > 100
    assert all(one.groups >= 0 for one in patterns)

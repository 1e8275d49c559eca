import gc

import pytest

from closeread.collector import collecting_seldom


def test_the_programs_own_threshold_comes_back_after_overlapping_uses_and_an_error():
    usual = gc.get_threshold()
    first, second = collecting_seldom(), collecting_seldom()
    first.__enter__()
    second.__enter__()
    assert gc.get_threshold()[0] > usual[0]
    first.__exit__(None, None, None)
    second.__exit__(None, None, None)
    with pytest.raises(KeyError), collecting_seldom():
        raise KeyError
    assert gc.get_threshold() == usual

"""Checks an error by the sentence that a player would read."""

import re
from contextlib import contextmanager

import pytest

from misfortune.errors import MisfortuneError
from misfortune_bot.locales.refusals import explain


@contextmanager
def refused(pattern, kind=MisfortuneError):
    with pytest.raises(kind) as caught:
        yield caught
    assert re.search(pattern, explain(caught.value)), explain(caught.value)

"""Trying a file out, as an upload would."""

import pytest

from referee.scenarios import loading
from referee.scenarios.loading import UserFile
from rules.refusal import Refusal

UNITS = "name,class,figures,weapon\nGang,anarchists,6,pistol\nGuards,soldiers,6,rifle\n"


def tried(content, name="mine"):
    return loading.try_out(UserFile(name, content.encode() if isinstance(content, str) else content))


def scenario(content):
    return tried(content).setup.scenario


def refusal(content, name="mine"):
    with pytest.raises(Refusal) as refused:
        tried(content, name)
    return str(refused.value)

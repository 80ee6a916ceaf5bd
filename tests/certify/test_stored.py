"""Certificates of version 1, as users have them. Never write these files anew."""

import json
from pathlib import Path

import pytest

from formal.certify.kinds import KINDS


@pytest.mark.library
@pytest.mark.parametrize("kind", KINDS)
def test_a_stored_certificate_still_holds(judge, kind):
    document = json.loads((Path(__file__).parent / "stored" / f"{kind}.json").read_text("utf-8"))
    assert (document["version"], document["kind"], judge(document)) == (1, kind, 0)

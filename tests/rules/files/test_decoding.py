"""Odd files that a release read, and so may have stored."""

import pytest

from rules.files.decoding import decode


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("name\nLéon\x07\n", "utf-8"), ("name\nLéon\x07\n", "cp1252"), ("name\n😀\n", "utf-32"), ("a\x01\n", "utf-8")],
)
def test_a_stray_control_does_not_make_a_short_file_binary(text, encoding):
    assert decode(text.encode(encoding)) == text

"""The arithmetic that lets anyone check a trail. docs/dice.md gives it in words."""

import hashlib
import hmac
import json
from typing import Any

KEY_BYTES = 32
_INNER_PAD, _OUTER_PAD = (bytes(byte ^ pad for byte in range(256)) for pad in (0x36, 0x5C))


def commitment(key: str) -> str:
    return hashlib.sha256(bytes.fromhex(key)).hexdigest()


def faces(key: bytes, nonce: str, first: int, count: int, sides: int) -> tuple[int, ...]:
    # HMAC-SHA256 by its definition, so that the dice of a throw share the work on the key.
    # `hmac.digest` gives the same bytes in three times as long.
    block = key.ljust(64, b"\0")
    inner = hashlib.sha256(block.translate(_INNER_PAD) + nonce.encode())
    outer = hashlib.sha256(block.translate(_OUTER_PAD))
    # Values past the last whole multiple of `sides` would favour low faces, so they are drawn again.
    fair = 2**64 - 2**64 % sides
    drawn: list[int] = []
    index, end, attempt = first, first + count, 0
    while index < end:
        message, mac = inner.copy(), outer.copy()
        message.update(b":%d:%d" % (index, attempt))
        mac.update(message.digest())
        if (value := int.from_bytes(mac.digest()[:8])) < fair:
            drawn.append(value % sides + 1)
            index, attempt = index + 1, 0
        else:
            attempt += 1
    return tuple(drawn)


def sealed_nonce(n: int, nonce: str) -> str:
    return f"{n}:{nonce}"


def salt(sealed_key: str, n: int) -> str:
    """As secret as the sealed key, and so for as long as the secrets that it protects."""
    return hmac.digest(bytes.fromhex(sealed_key), b"salt %d" % n, "sha256")[:16].hex()


def canonical(value: Any) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def entry_hash(previous: str, body: str) -> str:
    return digest(previous + body)

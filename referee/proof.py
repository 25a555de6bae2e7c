"""The arithmetic that lets anyone check a trail. docs/dice.md gives it in words."""

import hashlib
import hmac
import json
from typing import Any

KEY_BYTES = 32


def commitment(key: str) -> str:
    return hashlib.sha256(bytes.fromhex(key)).hexdigest()


def face(key: bytes, nonce: str, index: int, sides: int) -> int:
    # Values past the last whole multiple of `sides` would favour low faces, so they are drawn again.
    fair = 2**64 - 2**64 % sides
    attempt = 0
    while True:
        digest = hmac.digest(key, f"{nonce}:{index}:{attempt}".encode(), "sha256")
        if (value := int.from_bytes(digest[:8])) < fair:
            return value % sides + 1
        attempt += 1


def sealed_nonce(n: int, nonce: str) -> str:
    return f"{n}:{nonce}"


def canonical(value: Any) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def entry_hash(previous: str, body: str) -> str:
    return digest(previous + body)

"""The arithmetic that lets anyone check a trail. docs/dice.md gives it in words."""

import hashlib
import hmac
import json
from typing import Any

KEY_BYTES = 32


def commitment(key: str) -> str:
    return hashlib.sha256(bytes.fromhex(key)).hexdigest()


def face(key: bytes, nonce: str, index: int, sides: int) -> int:
    """Works out the face of an entry's die number `index`."""
    # Values past the last whole multiple of `sides` would favour low faces, so they are drawn again.
    fair = 2**64 - 2**64 % sides
    attempt = 0
    while True:
        # `hmac.digest` gives the same bytes in twice the time.
        mac = hmac.new(key, f"{nonce}:{index}:{attempt}".encode(), "sha256").digest()
        value = int.from_bytes(mac[:8])
        if value < fair:
            return value % sides + 1
        attempt += 1


def faces(key: bytes, nonce: str, first: int, count: int, sides: int) -> tuple[int, ...]:
    return tuple(face(key, nonce, index, sides) for index in range(first, first + count))


def sealed_nonce(n: int, nonce: str) -> str:
    return f"{n}:{nonce}"


def salt(sealed_key: str, n: int) -> str:
    """Gives what keeps an entry's secret part from being guessed from its hash, until the sealed key is shown."""
    return hmac.new(bytes.fromhex(sealed_key), b"salt %d" % n, "sha256").digest()[:16].hex()


def canonical(value: Any) -> str:
    """Spells JSON in the one way that is hashed."""
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def entry_hash(previous: str, body: str) -> str:
    return digest(previous + body)

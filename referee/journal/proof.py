"""The arithmetic that lets anyone check a trail. docs/dice.md gives it in words."""

import hashlib
import hmac
import json
from typing import Any

KEY_BYTES = 32


def commitment(key: str) -> str:
    return hashlib.sha256(bytes.fromhex(key)).hexdigest()


def faces(key: bytes, nonce: str, first: int, count: int, sides: int) -> tuple[int, ...]:
    """Works out the faces of `count` of an entry's dice, from die number `first`."""
    # Values past the last whole multiple of `sides` would favour low faces, so they are drawn again.
    fair = 2**64 - 2**64 % sides
    # Copying a keyed HMAC takes half the time of making one for each die.
    keyed = hmac.HMAC(key, f"{nonce}:".encode(), "sha256")
    found = []
    for index in range(first, first + count):
        attempt = 0
        while True:
            mac = keyed.copy()
            mac.update(b"%d:%d" % (index, attempt))
            value = int.from_bytes(mac.digest()[:8])
            if value < fair:
                break
            attempt += 1
        found.append(value % sides + 1)
    return tuple(found)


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

"""How a journal stays checkable after a person is removed from it.

A rewritten entry keeps the hash that was posted, which it no longer matches. So a removal is an entry too, and holds
the digest of each entry as it left it. That puts the rewritten entries back under the chain's last hash.
"""

from collections.abc import Iterable

from referee.journal import proof
from referee.journal.entry import EntryKind, Json

NOTICE = (
    "A person was removed from these entries at their own request. They no longer match the hashes that were posted, "
    "so it cannot be checked that nothing else in them changed then. Entries of the kind 'removal' fix them as they "
    "are now."
)


def digest(previous: str, body: str, posted_hash: str) -> str:
    """Fixes a rewritten entry, the hash that it was posted under, and through `previous` all that came before."""
    return proof.digest(previous + body + posted_hash)


def digests_in(bodies: Iterable[Json]) -> dict[int, str]:
    """Gives each rewritten entry's number, and its digest as the latest removal left it."""
    digests = {}
    for body in bodies:
        if body["kind"] == EntryKind.REMOVAL:
            for n, left in body["action"]["rewrote"]:
                if not 0 < n < body["n"]:  # or a removal could answer for itself
                    raise ValueError("a removal rewrites only the entries before it")
                digests[n] = left
    return digests

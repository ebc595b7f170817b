"""A secret is shown once, and kept only as a hash."""

import hashlib
import secrets


def digest_of(secret: str) -> str:
    # These are 192 random bits, not passwords, so a fast hash is enough.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def new_secret(prefix: str = "") -> tuple[str, str]:
    """The secret to hand out, and the digest to store."""
    secret = prefix + secrets.token_urlsafe(24)
    return secret, digest_of(secret)

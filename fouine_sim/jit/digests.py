"""The digest of an array, and a random one for what must never match anything."""

import hashlib
import secrets

import numpy as np


def array_digest(array: np.ndarray) -> str:
    digest = hashlib.sha256(f"{array.dtype} {array.shape}".encode())
    digest.update(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data)
    return digest.hexdigest()


def unique() -> str:
    return secrets.token_hex(16)

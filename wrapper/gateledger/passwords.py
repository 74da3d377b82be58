"""Derives a password's Argon2 hash. The database keeps the recipe, and does the comparing."""

import secrets
import unicodedata
from typing import TypedDict

from argon2.low_level import Type, hash_secret_raw
from argon2.profiles import RFC_9106_LOW_MEMORY as PROFILE

from gateledger.problem import Problem

SHORTEST, LONGEST = 8, 1024


class Recipe(TypedDict):
    salt: str
    time_cost: int
    memory_cost: int
    parallelism: int


def new_recipe() -> Recipe:
    return Recipe(
        salt=secrets.token_hex(PROFILE.salt_len),
        time_cost=PROFILE.time_cost,
        memory_cost=PROFILE.memory_cost,
        parallelism=PROFILE.parallelism,
    )


def derive(password: str, recipe: Recipe) -> bytes:
    # Normalised, because keyboards differ in how they compose an accent.
    secret = unicodedata.normalize("NFKC", password).encode()
    costs = recipe["time_cost"], recipe["memory_cost"], recipe["parallelism"]
    return hash_secret_raw(secret, bytes.fromhex(recipe["salt"]), *costs, hash_len=32, type=Type.ID)


def check_new(password: str) -> None:
    """The one rule that is not in SQL, because the database never sees a password."""
    if not SHORTEST <= len(password) <= LONGEST:
        raise Problem(f"A password needs {SHORTEST} to {LONGEST} characters, and this one has {len(password)}.")
    if "\n" in password or "\r" in password:
        raise Problem("A password is one line, and this one has a line break.")

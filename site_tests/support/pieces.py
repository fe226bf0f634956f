"""The pieces of a model, as the last build published them."""

from addnorm.paths import SITE

MODELS = "/built/model/"


def pieces_of(name):
    return sorted(SITE.glob(f"assets/built/model/{name}-*/*.bin"))


def packed_bytes(name):
    return b"".join(piece.read_bytes() for piece in pieces_of(name))


def megabytes(*pieces):
    """Their size, as the page writes it."""
    return f"{sum(piece.stat().st_size for piece in pieces) / 1e6:.1f} MB"


def fetched(host):
    """The number of each piece of a large model that the host was asked for, in order."""
    asked = [path for path in host.requests if MODELS in path and "tokenizer" not in path]
    return [int(path[-6:-4]) for path in asked if path.endswith(".bin")]

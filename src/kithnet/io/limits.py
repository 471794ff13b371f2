"""How much memory a file may ask for, so that a few bytes cannot fill the machine."""

from kithnet.errors import InputError

MAX_BYTES = 8 * 10**9
MAX_EXPANSION = 200  # logs shrink 3 to 50 times; only what grows past ALWAYS_UNPACKED is judged
ALWAYS_UNPACKED = 256 * 10**6
SPARE_NODES = 5_000_000  # a header may declare this many nodes, plus one for each byte of the file


def check_size(size: int, packed: int = MAX_BYTES) -> None:
    """Refuse content of `size` bytes, or its growing to that from a file of `packed` bytes."""
    if size > MAX_BYTES:
        raise InputError(f"the content is larger than the limit of {MAX_BYTES / 1e9:g} GB")
    if size > max(MAX_EXPANSION * packed, ALWAYS_UNPACKED):
        raise InputError(
            f"the content expands to more than {MAX_EXPANSION} times its size, which is the "
            "limit; if you trust it, unpack it or save it as CSV first"
        )


def check_declared(nodes: int, content: bytes) -> int:
    """The number of nodes that a header declares, if the file is large enough for that."""
    if not 0 <= nodes <= SPARE_NODES + len(content):
        raise InputError(
            f"the header declares {nodes:,} nodes; the limit is {SPARE_NODES:,} "
            "and one more for each byte of the file"
        )
    return nodes

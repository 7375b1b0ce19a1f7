"""The random numbers of a ``Match`` in compiled code, bit for bit.

Compiled code can call neither ``hashlib`` nor ``random``. With these two functions a game on the arrays has
the very dice and tie-breaks of the match with its seed, so the engine can play any such game again.

Both algorithms are long chains of dependent steps. So they are run for a block of successive counts at once,
which the processor does in its vector registers, ten times as fast.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .compiled import compiled, inner, not_inlined

DUTY, START, DICE, EVENT, BOT = range(5)
_PURPOSES = np.array(
    [list(f" {name} ".encode().ljust(8, b"\0")) for name in ("duty", "start", "dice", "event", "bot")]
)

# BLAKE2b, which is RFC 7693: the initial values, and the order of the message's words in each round.
_IV = np.array(
    [
        *(0x6A09E667F3BCC908, 0xBB67AE8584CAA73B, 0x3C6EF372FE94F82B, 0xA54FF53A5F1D36F1),
        *(0x510E527FADE682D1, 0x9B05688C2B3E6C1F, 0x1F83D9ABFB41BD6B, 0x5BE0CD19137E2179),
    ],
    np.uint64,
)
_ROUNDS = (
    "0123456789abcdef ea489fd61c02b753 b8c052fdae367194 7931dcbe265a40f8 905724afe1bc683d 2c6a0b834d75fe19 "
    "c51fed4a0763928b db7ec13950f4862a 6fe9b308c2d714a5 a2847615fb9e3cd0 0123456789abcdef ea489fd61c02b753"
)
_SIGMA = np.array([[int(digit, 16) for digit in order] for order in _ROUNDS.split()], np.uint8)
_MIXED = np.array(
    [
        (n, 4 + (n + shift) % 4, 8 + (n + 2 * shift) % 4, 12 + (n + 3 * shift) % 4)
        for shift in (0, 1)
        for n in range(4)
    ],
    np.uint8,
)
"""The working words that are mixed with each other: the four columns, and then the four diagonals."""
_EIGHT_BYTE_DIGEST = 0x01010008
_BLOCK = 64

# The Mersenne Twister's state before Python mixes a seed into it.
_UNSEEDED = np.random.RandomState(19650218).get_state()[1]  # type: ignore[index]


class Lots(NamedTuple):
    """Working arrays for one game. The last axis of those with two is the counts of a block."""

    text: NDArray[np.uint8]
    """The message that is being written. It begins with the seed's digits."""
    text_words: NDArray[np.uint64]
    """The same memory."""
    counts: NDArray[np.int64]
    """By purpose: how many outcomes have been drawn. The last entry is the number of the seed's digits."""
    blocks: NDArray[np.int64]
    """By purpose: the block that ``hashes`` holds."""
    hashes: NDArray[np.uint64]
    messages: NDArray[np.uint64]
    work: NDArray[np.uint64]
    twisters: NDArray[np.uint32]
    """The states of the bots' generators for the block of ``BOT``."""
    keys: NDArray[np.uint32]
    """The two words of each generator's seed, and the word of its state that was written last."""


def new_lots() -> Lots:
    text, (counts, blocks) = np.zeros(64, np.uint8), np.zeros((2, len(_PURPOSES)), np.int64)
    hashes, messages, work = np.zeros((3, 16, _BLOCK), np.uint64)
    twisters, keys = np.zeros((len(_UNSEEDED), _BLOCK), np.uint32), np.zeros((3, _BLOCK), np.uint32)
    return Lots(text, text.view(np.uint64), counts, blocks, hashes, messages, work, twisters, keys)


@compiled
def reseed(lots: Lots, seed: np.uint64) -> None:
    """Begin a game."""
    lots.counts[:], lots.blocks[:] = 0, -1
    lots.counts[-1] = _write_number(lots.text, 0, seed)


@compiled
def draw(lots: Lots, purpose: int, outcomes: int) -> int:
    """As ``Match.advance``: which of so many equally likely outcomes comes next."""
    block, lane = divmod(lots.counts[purpose], _BLOCK)
    if lots.blocks[purpose] != block:
        _derive(lots, purpose, block)
    lots.counts[purpose] += 1
    return min(int(lots.hashes[purpose, lane] / 2.0**64 * outcomes), outcomes - 1)


@compiled
def bots_choice(lots: Lots, ply: int, options: int) -> int:
    """The index that ``rng.choice`` takes among so many options, with the ``rng`` of a bot at this ply."""
    if options == 1:
        return 0
    block, lane = divmod(ply, _BLOCK)
    if lots.blocks[BOT] != block:
        _derive(lots, BOT, block)
        _seed_twisters(lots)
    state, bits = lots.twisters[:, lane], 1
    while options >> bits:
        bits += 1
    for n in range(227):  # each try succeeds with a chance of a half or more
        joined = (state[n] & 0x80000000) | (state[n + 1] & 0x7FFFFFFF)
        word = state[n + 397] ^ (joined >> 1) ^ (0x9908B0DF * (joined & 1))
        word ^= word >> 11
        word ^= (word << 7) & 0x9D2C5680
        word ^= (word << 15) & 0xEFC60000
        word ^= word >> 18
        if word >> (32 - bits) < options:
            break
    return int(word >> (32 - bits))


@not_inlined
def _seed_twisters(lots: Lots) -> None:
    """The Mersenne Twister's ``init_by_array``, as ``random.Random(seed)`` calls it."""
    states, keys, last = lots.twisters, lots.keys, lots.keys[2]
    for lane, seed in enumerate(lots.hashes[BOT]):
        high = seed >> np.uint64(32)
        keys[0, lane], keys[1, lane], last[lane] = seed, high + np.uint64(1) if high else seed, _UNSEEDED[0]
    # Each of two passes goes through the state and wraps round to its second word.
    for step in range(624):
        state, key, unseeded = states[step % 623 + 1], keys[step % 2], _UNSEEDED[step % 623 + 1]
        for lane in range(_BLOCK):
            before = unseeded if step < 623 else state[lane]
            state[lane] = last[lane] = np.uint32((before ^ _spread(last[lane], 1664525)) + key[lane])
    for step in range(1, 624):
        state = states[step % 623 + 1]
        for lane in range(_BLOCK):
            state[lane] = last[lane] = np.uint32(
                (state[lane] ^ _spread(last[lane], 1566083941)) - (step % 623 + 1)
            )
    states[0] = 0x80000000


@inner
def _spread(word: Any, factor: int) -> Any:
    return np.uint32((word ^ (word >> np.uint32(30))) * np.uint32(factor))


@not_inlined
def _derive(lots: Lots, purpose: int, block: int) -> None:
    """``core.match.derive`` for this game's seed and each count of a block: BLAKE2b of a short message."""
    text, work, length = lots.text, lots.work, lots.counts[-1]
    text[length:] = 0
    for letter in _PURPOSES[purpose]:
        text[length] = letter
        length += letter > 0
    for row in range(16):
        work[row] = _IV[row % 8] ^ np.uint64(_EIGHT_BYTE_DIGEST if row == 0 else 0)
    for lane in range(_BLOCK):
        work[12, lane] ^= np.uint64(_write_number(text, length, np.uint64(block * _BLOCK + lane)))
        work[14, lane] = ~work[14, lane]
        for row, word in enumerate(lots.text_words):
            lots.messages[row, lane] = word
    for order in _SIGMA:
        for n, rows in enumerate(_MIXED):
            _mix(work, rows, lots.messages[order[2 * n]], lots.messages[order[2 * n + 1]])
    for lane in range(_BLOCK):
        little, big = _IV[0] ^ np.uint64(_EIGHT_BYTE_DIGEST) ^ work[0, lane] ^ work[8, lane], np.uint64(0)
        for byte in range(8):
            big = big << np.uint64(8) | little >> np.uint64(8 * byte) & np.uint64(255)
        lots.hashes[purpose, lane] = big
    lots.blocks[purpose] = block


@inner
def _write_number(text: NDArray[np.uint8], begin: int, number: Any) -> int:
    """Write decimal digits, and return where they end."""
    ten, end = np.uint64(10), begin + 1
    rest = number // ten
    while rest:
        rest, end = rest // ten, end + 1
    for place in range(end - 1, begin - 1, -1):
        number, text[place] = number // ten, np.uint64(ord("0")) + number % ten
    return end


@inner
def _mix(
    work: NDArray[np.uint64], rows: NDArray[np.uint8], x: NDArray[np.uint64], y: NDArray[np.uint64]
) -> None:
    first, second, third, fourth = work[rows[0]], work[rows[1]], work[rows[2]], work[rows[3]]
    for lane in range(_BLOCK):
        a, b, c, d = first[lane], second[lane], third[lane], fourth[lane]
        a += b + x[lane]
        d = _rotated(d ^ a, 32)
        c += d
        b = _rotated(b ^ c, 24)
        a += b + y[lane]
        d = _rotated(d ^ a, 16)
        c += d
        first[lane], second[lane], third[lane], fourth[lane] = a, _rotated(b ^ c, 63), c, d


@inner
def _rotated(word: Any, bits: int) -> Any:
    return word >> np.uint64(bits) | word << np.uint64(64 - bits)

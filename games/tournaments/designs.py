"""Fixed plans in which nobody meets anybody twice. A search that sees one stage at a time can miss them."""


def planned_tables(tables: int, size: int, stage: int) -> list[list[int]]:
    """The places 0 to `tables * size - 1`, in tables of `size`. `stage` counts from 0.

    Tables of two are a round robin. Tables of four repeat no meeting for `tables` stages if that number is a prime
    or a power of two, and at least 4; with exactly four tables, for a fifth stage too.
    """
    if size == 2:
        return _round_robin(2 * tables, stage)
    columns = [range(column * tables, (column + 1) * tables) for column in range(4)]
    if tables == stage == 4:
        return [list(column) for column in columns]
    step = stage % tables
    if tables >= 4 and tables.bit_count() == 1:
        # As polynomials over GF(2), modulo one that neither x nor x + 1 divides: step times 0, 1, x and x + 1.
        doubled = 2 * step if 2 * step < tables else (2 * step) ^ tables ^ 0b11
        shifts = (0, step, doubled, doubled ^ step)
        return [[columns[place][table ^ shift] for place, shift in enumerate(shifts)] for table in range(tables)]
    return [[columns[place][(table + place * step) % tables] for place in range(4)] for table in range(tables)]


def _round_robin(places: int, stage: int) -> list[list[int]]:
    """The last place stays, and the others go round it."""
    circle = places - 1
    facing = [[(stage + apart) % circle, (stage - apart) % circle] for apart in range(1, places // 2)]
    return [[stage % circle, circle], *facing]

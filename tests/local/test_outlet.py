import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from prometheus_client import REGISTRY

from okeyserver.infra.outlet import MAX_WAITING_BYTES, Outlet
from okeyserver.logs import loss_line


def dropped():
    return REGISTRY.get_sample_value("okey_log_lines_dropped_total")


@pytest.mark.parametrize("blocking", [True, False])
def test_each_line_is_either_written_whole_and_in_order_or_counted(blocking):
    reading, writing = os.pipe()
    os.set_blocking(writing, blocking)
    outlet, before, total = Outlet(writing, loss_line), dropped(), 3 * MAX_WAITING_BYTES // 1000
    for number in range(total):
        outlet.write(b'{"n": %d, "text": "%s"}\n' % (number, b"x" * 1000))
    lost = dropped() - before
    assert total / 2 < lost < total

    def read():
        with open(reading, "rb") as reader:
            return [json.loads(line) for line in reader]

    with ThreadPoolExecutor() as pool:
        lines = pool.submit(read)
        while not outlet.flush():
            pass
        os.close(writing)
    numbers = [line["n"] for line in lines.result() if "n" in line]
    assert (numbers, len(numbers)) == (sorted(numbers), total - lost)
    assert sum(line.get("dropped", 0) for line in lines.result()) == lost


def test_lines_for_a_reader_that_has_gone_are_counted():
    reading, writing = os.pipe()
    os.close(reading)
    outlet, before = Outlet(writing, loss_line), dropped()
    outlet.write(b"one\ntwo\n")
    while not outlet.flush():
        pass
    os.close(writing)
    assert dropped() - before == 2

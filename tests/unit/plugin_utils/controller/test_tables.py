from concurrent.futures import ThreadPoolExecutor

import pytest
from ansible_collections.nodedoctor.cluster.plugins.plugin_utils.controller.probes.tables import take_seat


def seated(place, count, forks, workers, seconds=60):
    with ThreadPoolExecutor(workers) as pool:
        names = [f"h{number}" for number in range(count)]
        tables = pool.map(lambda name: take_seat((str(place),), name, count, forks, seconds, lambda: True), names)
        return dict(zip(names, (tuple(table["hosts"]) for table in tables)))


@pytest.mark.parametrize(("count", "forks", "sizes"), [(3, 5, [3]), (11, 5, [3, 4, 4]), (2, 1, [1, 1])])
def test_hosts_agree_on_tables_of_one_size(tmp_path, count, forks, sizes):
    tables = seated(tmp_path, count, forks, forks)
    assert sorted(map(len, set(tables.values()))) == sizes
    assert all(tables[other] == table for table in tables.values() for other in table)


def test_a_throttled_host_does_not_wait_for_ever(tmp_path):
    tables = seated(tmp_path, 3, 5, workers=1, seconds=0.05)
    assert [list(filter(None, table)) for table in tables.values()] == [["h0"], ["h1"], ["h2"]]

"""Seats hosts at tables: those that Ansible works on at one moment, and that can so listen for each other.

No listener has to outlive its module call that way, so an interrupted run leaves none behind.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import time

from ..spool import Spool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypedDict

    Table = TypedDict("Table", {"hosts": list[str], "with_overlay": bool})

LARGEST = 25


def take_seat(place, host, count, forks, seconds, wants_overlay):
    # type: (tuple[str, ...], str, int, int, float, Callable[[], bool]) -> Table
    """Wait until this host's table is full. Tables are of one size, give or take a host, so that none sits alone."""
    seats, tables = Spool(*place + ("seats",)), Spool(*place + ("tables",))
    seat = tables.get("next seat") or 0  # only a hint, which saves trying every seat
    while not seats.claim(str(seat), host):
        seat += 1
    tables.put("next seat", seat + 1)
    number_of_tables = -(-count // max(1, min(forks, LARGEST)))
    number = seat * number_of_tables // count
    own = [str(one) for one in range(count) if one * number_of_tables // count == number]
    deadline = time.time() + seconds
    while tables.get(str(number)) is None:
        if time.time() > deadline or not own or seats.get(own[-1]):
            tables.claim(str(number), {"hosts": [seats.get(one) for one in own], "with_overlay": wants_overlay()})
        else:
            time.sleep(0.02)
    table = tables.get(str(number))  # type: Table
    return table if host in table["hosts"] else {"hosts": [host], "with_overlay": table["with_overlay"]}

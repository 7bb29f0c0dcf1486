"""The checks that only pre-flight makes. Evidence without an installer's plan gets none of them."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..case import Case


def checks_for(case):
    # type: (Case) -> list[tuple[str, Callable[[Case], None]]]
    return []

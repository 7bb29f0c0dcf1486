"""How causes, symptoms and programs relate, so that the judge and the log reader need name none of them."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import os

import yaml

from ..files import read_text

_PATH = os.path.join(os.path.dirname(os.path.abspath(__file__)), "relations.yml")


class Relations:
    """The keys of relations.yml, which says what each means."""

    def __init__(self, text):
        # type: (str) -> None
        keys = yaml.load(text, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        self.verdict = keys["verdict"]  # type: str
        self.usual_suspects = keys["usual_suspects"]  # type: list[str]
        self.cloud_suspects = keys["cloud_suspects"]  # type: list[str]
        self.acquitted_by = keys["acquitted_by"]  # type: dict[str, list[str]]
        self.telling_symptoms = keys["telling_symptoms"]  # type: list[str]
        self.next_steps = keys["next_steps"]  # type: list[tuple[str, str]]
        self.last_resort = keys["last_resort"]  # type: str
        self.last_resort_for_info = keys["last_resort_for_info"]  # type: str
        self.last_resorts = (self.last_resort, self.last_resort_for_info)
        self.signs_of_success = keys["signs_of_success"]  # type: list[str]
        self.routine_at_first = keys["routine_at_first"]  # type: list[str]
        self.only_alone = keys["only_alone"]  # type: list[str]
        self.echoes_of_a_run = keys["echoes_of_a_run"]  # type: list[str]
        self.faults_of_the_node = keys["faults_of_the_node"]  # type: list[str]
        self.told_in_several_lines = keys["told_in_several_lines"]  # type: list[str]
        self.cluster_pods = keys["cluster_pods"]  # type: list[str]
        self.program_families = keys["program_families"]  # type: list[tuple[str, str]]
        self.cluster_units = keys["cluster_units"]  # type: str
        self.cluster_programs = keys["cluster_programs"]  # type: str
        self.witnesses = keys["witnesses"]  # type: list[str]


def load_relations():
    # type: () -> Relations
    return Relations(read_text(_PATH))

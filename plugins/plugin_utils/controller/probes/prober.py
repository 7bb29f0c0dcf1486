"""Pre-flight's second call to a host, which tries what the install will need."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import binascii
import json
import os
import time

from ....module_utils.model.probes import API, DOWNLOADS, MTU, PORTS, PUBLIC, REGISTRIES, SMALL
from ....module_utils.parsers.addresses import split_endpoint
from ....module_utils.probes.runtime_config import split_image
from ...checks.case import Host
from ...errors import InputError
from ...installers.planning import Planning, Supplies
from ..probe import NoAnswer, Probe
from ..spool import Spool
from .defaults import RoleDefaults
from .routes import MOST_KUBELETS, Routes, peer_of
from .silent_ports import SilentPorts
from .tables import take_seat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ....module_utils.model.evidence import Entry
    from ....module_utils.model.probes import Meeting, Requests, Tried
    from ...variables import Variables
    from ..internals import Action, TaskVars
    from ..setup import Setup
    from .routes import Peer

TRY_PATHS = "nodedoctor.cluster.try_paths"
DEFAULT_PROBES = [PORTS, MTU, API, REGISTRIES, DOWNLOADS]
PLACE = "probes"
# Once so many hosts have waited in vain for the overlay's datagrams, the next tables do not wait too.
ENOUGH_DEAF_HOSTS = 3


def chosen_probes(variables):
    # type: (Variables) -> list[str]
    """`public` by itself adds to the default ones."""
    words = [word.lower() for word in variables.words("nodedoctor_probes")]
    if words in (["none"], ["false"]):
        return []
    unknown = [word for word in words if word not in DEFAULT_PROBES + [PUBLIC]]
    if unknown:
        known = ", ".join(DEFAULT_PROBES + [PUBLIC])
        raise InputError("nodedoctor_probes has %s. It takes none, or any of: %s" % (unknown[0], known))
    return words if set(words) - {PUBLIC} else DEFAULT_PROBES + words


def planning_for(setup, entry):
    # type: (Setup, Entry) -> Planning
    return Planning(setup.variables, setup.groups, Host(setup.host, entry), setup.checkout().get("version") or None)


def prepare(setup, entry):
    # type: (Setup, Entry) -> None
    """Add the installer's plan to a host's entry, and tell the other hosts what they need of it."""
    planning = planning_for(setup, entry)
    entry["intent"] = setup.installer.intent(planning)
    entry["intent"]["objections"] = planning.objections
    if entry["probes"] and "capacity" in planning.host.facts:
        Spool(PLACE, "peers").put(setup.host, peer_of(planning.host))


def _peers():
    # type: () -> list[Peer]
    """The first host to ask puts them in one file, so that 2,000 hosts do not each read 2,000."""
    if Spool(PLACE).get("peers") is None:
        Spool(PLACE).claim("peers", [peer for _, peer in sorted(Spool(PLACE, "peers").everything().items())])
    return list(Spool(PLACE).get("peers"))


class Prober:
    def __init__(self, action, task_vars, setup, entry):
        # type: (Action, TaskVars, Setup, Entry) -> None
        self._probe = Probe(action, task_vars, setup)
        self._task_vars = task_vars
        self._setup = setup
        self._entry = entry
        self._probes = entry["probes"]
        self._peers = _peers()
        self._by_name = {peer["name"]: peer for peer in self._peers}
        self._masters = [self._by_name[name] for name in setup.masters if name in self._by_name]
        self._silent_ports = SilentPorts(PLACE)
        self._silent_sites = Spool(PLACE, "silent-sites")
        self._deaf = Spool(PLACE, "deaf")
        self._gaps = []  # type: list[list[str]]

    def _supplies(self):
        # type: () -> Supplies
        setup, public = self._setup, PUBLIC in self._probes
        configs = [peer["kubeadm"] for peer in [self._by_name[setup.host]] + self._masters]
        supplies = Supplies(next((config for config in configs if config and config["is_cluster"]), None))
        if REGISTRIES in self._probes or DOWNLOADS in self._probes:
            setup.installer.add_supplies(
                planning_for(setup, self._entry),
                supplies,
                public,
                setup.checkout().get("folder"),
                lambda files, facts: RoleDefaults(self._task_vars, files, facts),
            )
        pulls = supplies.pulls if REGISTRIES in self._probes else None
        images, downloads = pulls["images"] if pulls else [], supplies.downloads if DOWNLOADS in self._probes else []
        if not public:
            supplies.untried += [split_image(one["name"])[0] for one in images if not one["named"]]
            supplies.untried += [split_endpoint(one["url"])[0] for one in downloads if not one["named"]]
            images = [one for one in images if one["named"] or one.get("mirrors")]
            downloads = [one for one in downloads if one["named"]]
        elif supplies.untried:
            why = "what the install will fetch from %s could not be worked out" % ", ".join(supplies.untried)
            supplies.gaps.append([REGISTRIES if REGISTRIES in self._probes else DOWNLOADS, why])
            supplies.untried = []
        if pulls:
            pulls["images"] = images
        supplies.pulls, supplies.downloads = pulls if images else None, downloads
        return supplies

    def _meeting(self, own):
        # type: (Peer) -> Meeting
        setup = self._setup
        Spool(PLACE).claim("token", binascii.hexlify(os.urandom(8)).decode("ascii"))
        listens = bool({PORTS, MTU}.intersection(self._probes)) and any(peer["may_listen"] for peer in self._peers)
        table = take_seat(
            (PLACE,),
            setup.host,
            len(self._peers),
            setup.variables.number("ansible_forks", 1) if listens else 1,
            3 * setup.timeout,
            lambda: len(self._deaf.everything()) < ENOUGH_DEAF_HOSTS,
        )
        is_new = len(self._masters) == len(setup.masters) and not any(peer["has_cluster"] for peer in self._peers)
        routes = Routes(self._peers, table["hosts"], self._probes, setup.timeout, is_new)
        calls, left = self._silent_ports.sift(routes.calls(own, table["with_overlay"]))
        for call in left:
            self._gaps.append([PORTS, "TCP %(port)d on %(address)s had answered none of the hosts before" % call])
        if PORTS in self._probes and "master" in own["roles"] and len(routes.kubelets_of(own)) > MOST_KUBELETS:
            self._gaps.append([PORTS, "a master calls at most %d kubelets" % MOST_KUBELETS])
        return {
            "token": Spool(PLACE).get("token"),
            "name": setup.host,
            "calls": calls,
            "posts": routes.posts(own, table["with_overlay"]),
            "seconds": setup.timeout,
        }

    def _api(self, own):
        # type: (Peer) -> str | None
        """Where an API runs already, a host that is yet to join goes the whole way to it."""
        serving = [master for master in self._masters if master["serves_api"] and master["address"]]
        intent = self._entry["intent"]
        if API not in self._probes or not serving or own["has_cluster"] or "node" not in own["roles"]:
            return None
        if intent.get("balancer"):
            is_yet_to_be_made = not self._entry.get("is_new") and any("lb" in peer["roles"] for peer in self._peers)
            return "https://%s" % intent["balancer"] if own["balancer"] and not is_yet_to_be_made else None
        address = serving[0]["address"] or ""
        return ("https://[%s]:%d" if ":" in address else "https://%s:%d") % (address, serving[0]["api_port"])

    def _may_log_in(self, own):
        # type: (Peer) -> bool
        """Registries lock accounts, so one host a run logs in: a master if there is one, as it needs most images."""
        return (not self._masters or own == self._masters[0]) and Spool("run").claim("registry login", True)

    def _remember(self, tried):
        # type: (Tried) -> None
        """So that whatever drops packets costs the run one timeout, and not each host one."""
        own = self._by_name[self._setup.host]
        is_new_worker = "master" not in own["roles"] and not own["has_cluster"]
        self._silent_ports.remember(tried["calls"], own["name"] if is_new_worker else None)
        for fetch in tried["fetches"]:
            if fetch["timed_out"]:
                self._silent_sites.put(fetch["site"], True)
        for post in tried["posts"]:
            kinds = [
                {name.endswith(" %d" % SMALL) for name in names} for names in (post["callers"], post["heard"] or [])
            ]
            if post["protocol"] == "udp" and kinds[0] != kinds[1]:
                self._deaf.put(self._setup.host, True)

    def _call(self, requests):
        # type: (Requests) -> Tried
        asked = time.time()
        try:
            answer = self._probe.call(TRY_PATHS, {"requests": json.dumps(requests), "timeout": self._setup.timeout})
        except NoAnswer as error:
            return {"gaps": [[name, error.why] for name in self._probes if name != PUBLIC]}
        tried = answer["evidence"]  # type: Tried
        # It began no later than this, and went on at least until that, whatever the host's own clock says.
        tried["certain"] = [time.time() - answer["elapsed"], asked + tried["seconds"]]
        self._remember(tried)
        return tried

    def run(self):
        # type: () -> Tried
        own = self._by_name.get(self._setup.host)
        if not own:
            return {"gaps": [[PORTS, "the probes need the linear strategy"]]}
        supplies = self._supplies()
        meeting = self._meeting(own)
        requests = {
            "meeting": meeting,
            "api": self._api(own),
            "pulls": supplies.pulls,
            "downloads": supplies.downloads,
            "own_repositories": PUBLIC in self._probes and DOWNLOADS in self._probes,
            "public": PUBLIC in self._probes,
            "may_log_in": bool(supplies.pulls or supplies.downloads) and self._may_log_in(own),
            "silent_sites": sorted(self._silent_sites.everything()),
        }  # type: Requests
        fetches = requests["api"] or supplies.pulls or supplies.downloads or requests["own_repositories"]
        tried = self._call(requests) if meeting["calls"] or meeting["posts"] or fetches else {}
        gaps = self._gaps + [gap for gap in supplies.gaps if gap[0] in self._probes]
        tried["gaps"] = tried.get("gaps", []) + gaps
        tried["untried"] = sorted(set(supplies.untried))
        return self._probe.door.evidence(tried)

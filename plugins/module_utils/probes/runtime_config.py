"""How a container runtime reaches a registry: its mirrors, CAs, proxy and logins, and the images that it has."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import base64
import json
import re

from ..host import units
from ..host.machine import Unavailable
from ..parsers.addresses import in_network, is_address, is_loopback, split_endpoint
from ..text import as_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..host.machine import Machine
    from ..model.probes import Mirror, Pulls

DOCKER_HUB = "docker.io"
LOGIN_FILES = ["/root/.docker/config.json", "/var/lib/origin/.docker/config.json", "/var/lib/kubelet/config.json"]
_LISTINGS = {
    "docker": ["docker", "images", "--format", "{{.Repository}}:{{.Tag}}"],
    "containerd": ["ctr", "-n", "k8s.io", "images", "ls", "-q"],
    "crio": ["crictl", "images", "-o", "json"],
}


def split_image(name):
    # type: (str) -> tuple[str, str, str]
    """Return the registry, the repository, and the tag or digest."""
    first, slash, rest = name.partition("/")
    if not (slash and (re.search(r"[.:]", first) or first == "localhost")):
        first, rest = DOCKER_HUB, name
    rest, _, digest = rest.partition("@")
    repository, _, tag = rest.partition(":")
    is_official = first == DOCKER_HUB and "/" not in repository
    return first, "library/" + repository if is_official else repository, digest or tag or "latest"


def toml_tables(text):
    # type: (str) -> list[tuple[list[str], dict[str, list[str]]]]
    """Each table's path, and its keys with their strings and switches. RHEL 7's Python reads no TOML."""
    tables = [([], {})]  # type: list[tuple[list[str], dict[str, list[str]]]]
    entry = r"""(?m)^[ \t]*(?:\[+([^\n]+?)\]+[ \t\r]*(?:#.*)?$|(\w+)[ \t]*=[ \t]*(\[[^=]*?\][ \t\r]*(?:#.*)?$|.*))"""
    for header, key, value in re.findall(entry, re.sub(r"(?m)^[ \t]*#.*", "", text)):
        words = re.findall(r""""([^"\n]*)"|'([^'\n]*)'|#.*|([\w-]+)""", header or value)
        found = ["".join(word) for word in words if any(word)]
        if header:
            tables.append((found, {}))
        else:
            tables[-1][1][key] = found
    return tables


def mirror(url, verify=True, ca_files=(), has_client_key=False, whole_path=False):
    # type: (str, bool, list[str] | tuple[()], bool, bool) -> Mirror
    url = (url if "://" in url else "https://" + url).rstrip("/")
    return {
        "url": url if whole_path or url.endswith("/v2") else url + "/v2",
        "verify": verify,
        "ca_files": list(ca_files),
        "has_client_key": has_client_key,
    }


class RuntimeConfig:
    def __init__(self, machine, pulls):
        # type: (Machine, Pulls) -> None
        self._machine = machine
        self._name = pulls["runtime"]
        self._unit = units.show(machine, [self._name])[self._name]
        self.environment = pulls["environment"] or units.environment(machine, self._unit)
        machine.note_secrets(self.environment)
        self.logins = {}  # type: dict[str, str]
        self.is_understood = True  # or else a failure may be ours
        self._insecure = list(pulls["insecure"])
        self._hub_mirrors = []  # type: list[str]
        self._tables = []  # type: list[tuple[list[str], dict[str, list[str]]]]
        if self._name != "containerd":
            self._read_dockers_files()
        elif not pulls["rewrites_config"]:
            self._read_containerds_file()
        self.logins.update(pulls["logins"])
        machine.secrets.update(login.partition(":")[2] for login in self.logins.values())

    def _read(self, path):
        # type: (str) -> str
        try:
            return self._machine.read(path) or ""
        except Unavailable:
            self.is_understood = False
            return ""

    def _read_dockers_files(self):
        # type: () -> None
        try:
            daemon = json.loads(self._read("/etc/docker/daemon.json") or "{}")
            self._insecure += daemon.get("insecure-registries") or []
            self._hub_mirrors = daemon.get("registry-mirrors") or []
            for saved in [json.loads(self._read(path) or "{}") for path in LOGIN_FILES]:
                self.is_understood &= not (saved.get("credsStore") or saved.get("credHelpers"))
                for registry, entry in (saved.get("auths") or {}).items():
                    site = registry.rpartition("://")[2].partition("/")[0].replace("index.docker.io", DOCKER_HUB)
                    self.logins.setdefault(site, as_text(base64.b64decode(entry.get("auth") or "")))
        except (ValueError, TypeError, AttributeError):
            self.is_understood = False
        flags = " ".join(units.command_line(self._machine, self._unit)) + self._read("/etc/sysconfig/docker")
        self._insecure += re.findall(r"--insecure-registry[= ]([\w.:/-]+)", flags)
        for path, keys in toml_tables(self._read("/etc/containers/registries.conf")):
            self._insecure += keys.get("registries", []) if path == ["registries", "insecure"] else []
            self.is_understood &= path[:1] != ["registry"]
        if self._name == "crio":  # its drop-ins may rewrite any name
            self.is_understood &= not self._machine.names_in("/etc/containers/registries.conf.d")

    def _read_containerds_file(self):
        # type: () -> None
        self._tables = toml_tables(self._read("/etc/containerd/config.toml"))
        self.is_understood &= not any(self._machine.names_in(one.rpartition("/")[0]) for one in self._imports())
        for path, keys in self._tables:
            if path[-3:-2] == ["configs"] and path[-1] == "auth":
                pair = ":".join(keys.get("username", []) + keys.get("password", []))
                self.logins[path[-2]] = pair or as_text(base64.b64decode("".join(keys.get("auth", []))))

    def _imports(self):
        # type: () -> list[str]
        return self._tables[0][1].get("imports", [])

    def _table(self, *ending):
        # type: (*str) -> dict[str, list[str]]
        return next((keys for path, keys in self._tables if path[-len(ending) :] == list(ending)), {})

    def _from_folder(self, url, folder, verify=True):
        # type: (str, str, bool) -> Mirror
        names = self._machine.names_in(folder)
        authorities = [folder + "/" + name for name in names if name.endswith(".crt")]
        return mirror(url, verify, authorities, any(name.endswith(".cert") for name in names))

    def _containerds_routes(self, registry, upstream):
        # type: (str, str) -> list[Mirror]
        roots = "".join(self._table("registry").get("config_path", [])) or "/etc/containerd/certs.d:/etc/docker/certs.d"
        folders = [
            "%s/%s" % (root, name)
            for root in roots.split(":")
            for name in (re.sub(r":(\d+)$", r"_\1_", registry), registry, "_default")
        ]
        folder = next((one for one in folders if self._machine.names_in(one)), folders[0])
        hosts = toml_tables(self._read(folder + "/hosts.toml"))
        if hosts != [([], {})]:
            self.is_understood &= not any("header" in path for path, _ in hosts)
            listed = [(path[1], keys) for path, keys in hosts if len(path) == 2]
            return [
                mirror(
                    url,
                    keys.get("skip_verify") != ["true"],
                    [name if name.startswith("/") else folder + "/" + name for name in keys.get("ca", [])],
                    "client" in keys,
                    keys.get("override_path") == ["true"],
                )
                for url, keys in listed + [("".join(hosts[0][1].get("server", [])) or upstream, hosts[0][1])]
            ]
        routes = []
        for url in (self._table("mirrors", registry) or self._table("mirrors", "*")).get("endpoint", []) + [upstream]:
            tls = self._table("configs", url.rpartition("://")[2].partition("/")[0], "tls")
            routes.append(self._from_folder(url, folder, tls.get("insecure_skip_verify") != ["true"]))
            routes[-1]["ca_files"] += tls.get("ca_file", [])
            routes[-1]["has_client_key"] |= "cert_file" in tls
        return routes

    def _is_insecure(self, registry):
        # type: (str) -> bool
        host = split_endpoint(registry)[0]
        if host == "localhost" or is_loopback(host):
            return True
        return any(
            entry.rpartition("://")[2] in (registry, host) or in_network(host, entry)
            for entry in self._insecure
        )  # fmt: skip

    def routes(self, registry):
        # type: (str) -> list[Mirror]
        """Where the runtime asks, in its order. The registry itself is the last."""
        upstream = "registry-1.docker.io" if registry == DOCKER_HUB else registry
        if self._is_insecure(registry):
            own = [mirror(upstream, verify=False), mirror("http://" + upstream)]
        else:
            own = []
            ranges = [entry for entry in self._insecure if re.search(r"/\d+$", entry)]
            self.is_understood &= not ranges or is_address(split_endpoint(registry)[0])
        if self._name == "containerd":
            configured = self._containerds_routes(registry, upstream)
            return configured[:-1] + own if own else configured
        folder = "/etc/%s/certs.d/%s" % ("docker" if self._name == "docker" else "containers", registry)
        mirrors = [mirror(url) for url in self._hub_mirrors if registry == DOCKER_HUB]
        return mirrors + (own or [self._from_folder(upstream, folder)])

    def images(self):
        # type: () -> set[tuple[str, str, str]]
        if not units.is_installed(self._unit):
            return set()
        try:
            if self._unit.get("ActiveState") == "active":  # asking would start Docker, through its socket unit
                names = re.findall(r"[\w.:/@-]+:[\w.-]+", self._machine.output(_LISTINGS[self._name]))
                return {split_image(name) for name in names}
        except Unavailable:
            pass
        self.is_understood = False
        return set()

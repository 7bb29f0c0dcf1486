"""Names, dates and public keys of certificates, requests and keys, read with openssl."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import base64
import calendar
import hashlib
import os
import re

from ..parsers import yaml_keys
from ..text import decode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..layouts.base import Layout
    from .machine import Machine

MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
_DESCRIBE = ["-noout", "-text", "-pubkey", "-subject", "-nameopt", "RFC2253"]


def parse_date(text):
    # type: (str) -> int | None
    """Read openssl's `Mar 29 16:18:19 2018 GMT`, which strptime would take in the current locale."""
    found = re.search(r"(%s) +(\d\d?) (\d\d):(\d\d):(\d\d) ([1-9]\d{3})" % "|".join(MONTHS), text)
    if not found:
        return None
    day, hour, minute, second, year = [int(part) for part in found.groups()[1:]]
    return calendar.timegm((year, MONTHS.index(found.group(1)) + 1, day, hour, minute, second))


def _pem(text, kind):
    # type: (str, str) -> str | None
    found = re.search(r"-----BEGIN %s-----[^-]+-----END %s-----" % (kind, kind), text)
    return found.group() + "\n" if found else None


def _key_id(openssl_output):
    # type: (str) -> str | None
    key = _pem(openssl_output, "PUBLIC KEY")
    return hashlib.sha256("".join(key.split()).encode("ascii")).hexdigest() if key else None


def _described(output):
    # type: (str) -> dict[str, Any]
    subject = (re.findall(r"^subject= ?(.*)", output, re.MULTILINE) or [""])[-1]
    parts = sorted(re.split(r"(?<!\\),", subject))
    names = re.findall(r"Subject Alternative Name:.*\n\s*(.*)", output)
    return {
        "subject": parts,
        "common_name": next((part[3:] for part in parts if part.startswith("CN=")), None),
        "alt_names": [name.strip() for line in names for name in line.split(", ")],
        "key": _key_id(output),
    }


def describe_certificate(machine, text):
    # type: (Machine, str) -> dict[str, Any]
    pem = _pem(text, "CERTIFICATE") or ""
    output = machine.output(["openssl", "x509"] + _DESCRIBE, pem)
    return dict(
        _described(output),
        not_before=parse_date(output.partition("Not Before")[2]),
        not_after=parse_date(output.partition("Not After")[2]),
        sha256=hashlib.sha256(base64.b64decode("".join(pem.splitlines()[1:-1]))).hexdigest(),
    )


def describe_request(machine, text):
    # type: (Machine, str) -> dict[str, Any]
    done = machine.run(["openssl", "req", "-verify"] + _DESCRIBE, (_pem(text, "CERTIFICATE REQUEST") or "")[:32768])
    return dict(
        _described(done.stdout),
        signature_ok=done.status == 0 and "verify OK" in done.stderr + done.stdout.partition("\n")[0],
        asks_for_ca="CA:TRUE" in done.stdout,
    )


def _public_keys(machine, folder):
    # type: (Machine, str) -> list[str]
    """Identify the private keys that the kubelet holds, by their public halves."""
    names = [name for name in machine.names_in(folder) if re.search(r"\.key(\.tmp)?$|-current\.pem$", name)]
    outputs = [
        machine.run(["openssl", "pkey", "-pubout", "-passin", "pass:", "-in", os.path.join(folder, name)]).stdout
        for name in names
    ]
    return sorted({key for key in map(_key_id, outputs) if key})


def _client_certificate(machine, kubeconfig, folder):
    # type: (Machine, str, str) -> tuple[str, str | None]
    text = machine.read(kubeconfig)
    embedded = yaml_keys.value(text, "client-certificate-data")
    if embedded:
        return kubeconfig, decode(base64.b64decode(embedded))
    named = yaml_keys.value(text, "client-certificate")
    path = os.path.join(os.path.dirname(kubeconfig), named) if named else folder + "/kubelet-client-current.pem"
    return path, machine.read(path)


def collect(machine, layout, kubelet, master):
    # type: (Machine, Layout, dict[str, Any], bool) -> dict[str, Any]
    folder = kubelet["settings"].get("cert-dir", layout.certificate_dir)
    client_path, client = _client_certificate(machine, kubelet["kubeconfig"], folder)
    rotated = [folder + "/kubelet-%s-current.pem" % use for use in ("client", "server")]
    others = [path for path in rotated if path != client_path] + (layout.master_certificates if master else [])

    def described(path, text):
        # type: (str, str | None) -> dict[str, Any] | None
        found = machine.attempt("certificate " + path, describe_certificate, machine, text) if text else None
        return dict(found, path=path) if found else None

    return {
        "holds_client": bool(client),
        "client": described(client_path, client),
        "others": [found for found in (described(path, machine.read(path)) for path in others) if found],
        "keys": _public_keys(machine, folder),
    }

"""Small faults that several tests plant."""

from lab.waiting import wait_for


def hold_port(host, port):
    host.run(f"systemd-run busybox httpd -f -p {port}")
    wait_for(f"a listener on {port}", lambda: host.run(f"ss -Hlnt 'sport = :{port}'"))


def hang(host, program):
    host.write(f"/usr/local/bin/{program}", "#!/bin/sh\nexec sleep 1000\n", 0o755)


def delay_first_start(host, unit, seconds):
    """The first start outlasts the unit's timeout. systemd's next one is quick."""
    script = f"test -e /run/lab/started || {{ touch /run/lab/started; sleep {seconds}; }}"
    host.add_unit(f"{unit}.service.d/slow.conf", f"[Service]\nExecStartPre=/bin/sh -c '{script}'\n")


def limit_starts(host, unit):
    """Restart as fast as OpenShift 3.1's unit did, so that a crash reaches the start limit."""
    text = "[Service]\nStartLimitInterval=600\nStartLimitBurst=2\nRestartSec=100ms\n"
    host.add_unit(f"{unit}.service.d/limit.conf", text)


def wait_for_start_limit(host, unit):
    wait_for("the start limit", lambda: "repeated too quickly" in host.journal(unit))


def snapshot(host):
    """Every file outside /run, /proc and the logs, and the state of each unit that does not come and go by itself."""
    files = "find / -xdev -path /var/log -prune -o -path /root/.ansible -prune -o ! -type d -printf '%p %s %T@ %m\\n'"
    units = "systemctl list-units --type=service --no-legend --plain | grep -vE 'dispatcher|hostnamed' | tr -s ' '"
    return set(host.run(f"{files} | grep -vE '^/var/lib/(etcd|origin)/'; {units}; hostname").splitlines())

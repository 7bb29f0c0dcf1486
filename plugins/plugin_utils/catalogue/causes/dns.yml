---
format: 1
causes:
  - id: dns-resolution
    title: A name that the cluster needs does not resolve.
    remedy: Add a DNS record for {name|the name}, or correct the name or the nameservers in /etc/resolv.conf.
    decide: getent hosts "$(hostname)" {name|API_NAME}
    priority: 45
    details:
      unknown:
        summary: "{name}, {role}, does not resolve."
      loopback:
        summary: "{name}, {role}, resolves to the loopback address {address}."
        remedy: Take {name} off the loopback line of /etc/hosts, and map it to its real address.
      disagrees:
        confidence: likely
        summary: "{name}, {role}, resolves to {address} here, but to {expected} elsewhere."
        remedy: Correct {where:text}, so that every host gets the same address for {name}.
      not-own:
        severity: warning
        summary: "{name} resolves to {address}, which is not one of this host's addresses."
        remedy: Unless that address is translated to this host, correct {where:text}.
      hosts-only:
        severity: warning
        summary: "{name} is not in DNS. Pods, and hosts without the same /etc/hosts line, cannot resolve it."
        remedy: Add a DNS record for {name}, with the address {address}.
      wildcard:
        severity: warning
        summary: The search domain {domain} answers for any name, so pods will get {address} for outside names.
        remedy: Take {domain} out of the search list in /etc/resolv.conf, or move the wildcard to a subdomain.
      silent:
        severity: warning
        confidence: likely
        summary: The nameservers ({servers}) gave no answer in time.
        remedy: Correct the nameservers in /etc/resolv.conf, or open the way to port 53.
      no-nameserver:
        summary: /etc/resolv.conf names no nameserver, so the node's DNS has nowhere to forward to.
        remedy: Give the interface a DNS server, with nmcli connection modify CONNECTION ipv4.dns ADDRESS.
        match: ["nameserver should not be empty in /etc/resolv.conf"]
      file:
        severity: warning
        summary: "{path} {problem}."
        remedy: Save {path} as plain ASCII with Unix line endings.
      lookup:
        summary: "{name} does not resolve."
        quiet: 120
        match:
          - lookup (?P<name>[\w.-]+)( on \S+)?:? no such host
          - lookup (?P<name>[\w.-]+) on \S+ (server misbehaving|(read|dial|write) (udp|tcp))
          - "lookup (?P<name>[\\w.-]+): (Temporary failure in name resolution|Name or service not known)"
          - "curl: \\(6\\) Could not resolve host: (?P<name>[\\w.-]+); "
        unless:
          - WARNING|\bW\d{4} .*(version\.go|hostname)|could not fetch a Kubernetes version
          - \.svc\b|\.cluster\.local|metadata\.google|repomd|repodata|mirror|\.rpm|Errno 14
      not-own-address:
        confidence: likely
        summary: The node's name does not resolve to one of its own addresses.
        match:
          - doesn't resolve to an ip address owned by this host
          - can't get ip address of node (?P<name>[\w.-]*\w)
          - Failed to (determine node address from hostname|lookup IP Address for node) "?(?P<name>[\w.-]+)

  - id: resolv-conf-missing
    title: The resolver file that the node is told to use does not exist.
    remedy: Create {path|the file}, or point the kubelet's resolvConf at /etc/resolv.conf.
    decide: ls -l /etc/origin/node/resolv.conf /run/systemd/resolve/resolv.conf
    priority: 22
    lasting: true
    details:
      dispatcher:
        fatal: true
        summary: /etc/origin/node/resolv.conf does not exist. NetworkManager's 99-origin-dns.sh should write it.
        remedy: >-
          Let NetworkManager manage the default interface, remove the 99-origin-dns.sh line from /etc/resolv.conf,
          and run systemctl restart NetworkManager.
        match:
          - /etc/origin/node/resolv\.conf"?:? no such file
          - could not start DNS, unable to read config file
      file:
        summary: The kubelet is told to use {path}, which does not exist, so no pod can start.
        remedy: >-
          Create {path} (systemctl enable --now systemd-resolved, if it is that service's file), or set the
          kubelet's resolvConf to /etc/resolv.conf.
        cleared_by: [pod-started]
        match:
          - "open (?P<path>/\\S*resolv\\.conf): no such file or directory"
        unless: [/var/lib/(docker|containerd)|/run/containerd]

  - id: networkmanager-missing
    title: NetworkManager is not installed, not running, or not managing the interface.
    remedy: yum install -y NetworkManager && systemctl enable --now NetworkManager
    decide: systemctl is-active NetworkManager; nmcli device
    priority: 21
    lasting: true
    details:
      stopped:
        summary: NetworkManager is not running, so nothing will write the node's resolver files.
        match:
          - NetworkManager must be installed and enabled
          - Could not find the requested service "?'?NetworkManager
          - Unable to (re)?start service NetworkManager
      unmanaged:
        summary: NetworkManager does not manage {interface}, so nothing will write the node's resolver files.
        remedy: Set NM_CONTROLLED=yes in {path}, and run nmcli device set {interface} managed yes.
      peerdns:
        severity: warning
        summary: PEERDNS=no in {path} can keep the nameservers from the node's dnsmasq.
        remedy: Set PEERDNS=yes in {path}.
      no-route:
        summary: There is no default route. The installer and the node's resolver script both need one.
        remedy: Add one, with nmcli connection modify CONNECTION ipv4.gateway ADDRESS.

  - id: dnsmasq-failed
    title: The node's dnsmasq does not start.
    remedy: Read journalctl -u dnsmasq, correct what it names, and run systemctl restart dnsmasq.
    decide: systemctl status dnsmasq
    priority: 24
    fatal: true
    details:
      dbus:
        summary: D-Bus refuses dnsmasq its name, because it has not loaded dnsmasq's policy.
        remedy: systemctl restart dbus && systemctl restart dnsmasq
        match:
          - is not allowed to own the service "uk\.org\.thekelleys\.dnsmasq
      start:
        priority: 60
        symptom_of: [port-in-use]
        match:
          - "dnsmasq(\\[\\d+\\])?: FAILED to start up"
          - "dnsmasq: (bad option|unknown interface|cannot read|illegal repeated keyword)"
          - Failed to start (dnsmasq|DNS caching server)
          - Unable to (re)?start service dnsmasq
          - Job for dnsmasq\.service failed
          - name uk\.org\.thekelleys\.dnsmasq was not provided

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
        remedy: >-
          Give the interface a DNS server, with nmcli connection modify CONNECTION ipv4.dns ADDRESS && nmcli connection
          up CONNECTION. nmcli connection lists the names.
      file:
        severity: warning
        summary: "{path} {problem}."
        remedy: Save {path} as plain ASCII with Unix line endings.
      localhost:
        summary: localhost does not resolve on this host.
        remedy: Put the line "127.0.0.1 localhost" back in /etc/hosts.
        quiet: 120
        from: Go, as in kubelet 1.17 and 1.34
        match:
          - pattern: lookup localhost( on \S+)?:? (no such host|server misbehaving)
            example: 'Get "http://localhost:10248/healthz": dial tcp: lookup localhost on 10.1.0.2:53: no such host'
      lookup:
        summary: "{name} does not resolve."
        quiet: 120
        match:
          - pattern: lookup (?P<name>[\w.-]+)( on \S+)?:? no such host
            example: 'dial tcp: lookup api.test on 10.1.0.2:53: no such host'
            not:
              - '[WARNING Hostname]: hostname "n1": lookup n1 on 10.1.0.2:53: no such host'
              - 'dial tcp: lookup db.shop.svc on 10.96.0.10:53: no such host'
            from: Go, as in kubelet 1.17 and 1.34
          - pattern: lookup (?P<name>[\w.-]+) on \S+ (server misbehaving|(read|dial|write) (udp|tcp))
            example: 'dial tcp: lookup api.test on 127.0.0.53:53: server misbehaving'
            from: Go, as in kubelet 1.17 and 1.34
          - pattern: 'lookup (?P<name>[\w.-]+): (Temporary failure in name resolution|Name or service not known|Try again)'
            example: 'dial tcp: lookup api.test: Temporary failure in name resolution'
            from: glibc and musl, unverified
          - pattern: 'curl: \(6\) Could not resolve host: (?P<name>[\w.-]+); '
            example: 'curl: (6) Could not resolve host: m1.test; Unknown error'
            from: curl 7.88
        unless:
          - WARNING|\bW\d{4} .*(version\.go|hostname)|could not fetch a Kubernetes version
          - \.svc\b|\.cluster\.local|metadata\.google|repomd|repodata|mirror|\.rpm|Errno 14
      loop:
        cleared_by: [pod-ready]
        summary: CoreDNS forwards to itself, because the resolver file that the kubelet gives it names a local address.
        remedy: >-
          Set resolvConf in {kubelet_config|the kubelet's config} to a file with the real nameservers, such as
          /run/systemd/resolve/resolv.conf. Restart the node, and delete the CoreDNS pods.
        from: CoreDNS, unverified
        match:
          - pattern: 'plugin/loop: (Loop \(.*\) detected|Seen ".*" more than twice|Forwarding loop detected)'
            example: '[FATAL] plugin/loop: Loop (127.0.0.1:41234 -> :53) detected for zone "."'
      not-own-address:
        confidence: likely
        summary: The node's name does not resolve to one of its own addresses.
        match:
          - pattern: can't get ip address of node (?P<name>[\w.-]*\w)
            example: "can't get ip address of node n1.test. error: no default routes found"
            from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
          - pattern: Failed to (determine node address from hostname|lookup IP Address for node) "?(?P<name>[\w.-]+)
            example:
              - Failed to determine node address from hostname n1.test; using default interface
              - Failed to lookup IP address for node n1.test
            from: OpenShift 3.6 to 3.11

  - id: resolv-conf-missing
    title: The resolver file that the node is told to use does not exist.
    remedy: Create {path|the file}, or point the kubelet's resolvConf at /etc/resolv.conf.
    decide: ls -lL /etc/resolv.conf /run/systemd/resolve/resolv.conf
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
          - pattern: /etc/origin/node/resolv\.conf"?:? no such file
            example: 'open /etc/origin/node/resolv.conf: no such file or directory'
            from: openshift-ansible 3.9 and 3.11
          - pattern: could not start DNS, unable to read config file
            example: 'could not start DNS, unable to read config file: open /etc/origin/node/res'
            from: OpenShift 3.6 to 3.11
      by-distribution:
        summary: >-
          On {distribution} Kubespray gives the kubelet {path}, whatever the inventory says, and that file does not
          exist.
        remedy: >-
          Run systemctl enable --now systemd-resolved, or pass -e kube_resolv_conf=/etc/resolv.conf on the command line.
      file:
        summary: The kubelet is told to use {path}, which does not exist, so no pod can start.
        remedy: >-
          Create {path} (systemctl enable --now systemd-resolved, if it is that service's file), or set resolvConf to
          /etc/resolv.conf in {kubelet_config|the kubelet's config}.
        cleared_by: [pod-started]
        from: Go, as in kubelet 1.17 and 1.34
        match:
          - pattern: 'open (?P<path>/\S*resolv\.conf): no such file or directory'
            example: 'Failed to generate sandbox config for pod: open /run/systemd/resolve/resolv.conf: no such file or directory'
            not: 'open /var/lib/docker/containers/0a1b/resolv.conf: no such file or directory'
        unless: [/var/lib/(docker|containerd)|/run/containerd|/containerd/io\.containerd]

  - id: networkmanager-missing
    title: NetworkManager is not installed, not running, or not managing the interface.
    remedy: Run systemctl enable --now NetworkManager. If there is no such unit, yum install -y NetworkManager brings it.
    decide: systemctl is-active NetworkManager; nmcli device
    priority: 21
    lasting: true
    details:
      stopped:
        summary: NetworkManager is not running, so nothing will write the node's resolver files.
        match:
          - pattern: NetworkManager must be installed and enabled
            example: Currently, NetworkManager must be installed and enabled prior to installation.
            from: openshift-ansible 3.9 and 3.11
          - pattern: Could not find the requested service "?'?NetworkManager
            example: 'Could not find the requested service NetworkManager: host'
            from: Ansible 2.9 and 2.22
          - pattern: Unable to (re)?start service NetworkManager
            example: 'Unable to start service NetworkManager: Unit is masked.'
            from: Ansible 2.9 and 2.22
      unmanaged:
        summary: NetworkManager does not manage {interface}, so nothing will write the node's resolver files.
        remedy: Set NM_CONTROLLED=yes in {path}, and run nmcli device set {interface} managed yes.
      peerdns:
        severity: warning
        summary: PEERDNS=no in {path} can keep the nameservers from the node's dnsmasq.
        remedy: Set PEERDNS=yes in {path}.
      no-route:
        summary: There is no default route. The installer and the node's resolver script both need one.
        remedy: >-
          Add one, with nmcli connection modify CONNECTION ipv4.gateway ADDRESS && nmcli connection up CONNECTION. nmcli
          connection lists the names.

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
        from: D-Bus 1.14
        match:
          - pattern: is not allowed to own the service "uk\.org\.thekelleys\.dnsmasq
            example: 'DBus error: Connection ":1.9" is not allowed to own the service "uk.org.thekelleys.dnsmasq"'
      start:
        priority: 60
        symptom_of: [port-in-use]
        match:
          - pattern: 'dnsmasq(\[\d+\])?: FAILED to start up'
            example: 'dnsmasq[9]: FAILED to start up'
            from: dnsmasq 2.90
          - pattern: 'dnsmasq: (bad option|unknown interface|cannot read|illegal repeated keyword)'
            example: 'dnsmasq: illegal repeated keyword at line 3 of /etc/dnsmasq.d/node.conf'
            from: dnsmasq 2.90
          - pattern: Failed to start (dnsmasq|DNS caching server)
            example: Failed to start DNS caching server..
            from: systemd 219 and 252
          - pattern: Unable to (re)?start service dnsmasq
            example: 'Unable to restart service dnsmasq: Job failed'
            from: Ansible 2.9 and 2.22
          - pattern: Job for dnsmasq\.service failed
            example: Job for dnsmasq.service failed because the control process exited with error code.
            from: systemd 219 and 252
          - pattern: name uk\.org\.thekelleys\.dnsmasq was not provided
            example: The name uk.org.thekelleys.dnsmasq was not provided by any .service files
            from: D-Bus 1.14

---
# What only pre-flight's probes and gates can show. No log line is matched here.
format: 1
causes:
  - id: port-blocked
    title: One host cannot reach a port that it needs on another.
    remedy: Open {port|the port} between the hosts, in their own firewalls and in any security group or router between them.
    decide: iptables-save; nft list ruleset
    priority: 33
    details:
      to:
        summary: "{sources} cannot reach {targets} on {port}, for {purpose}: {why}."
        remedy: >-
          Let {port:text} in to {address:text}, in the firewall of {host:text} and in any security group or router
          before it.
      from:
        summary: "{sources} cannot reach {targets} on {port}, for {purpose}, though other hosts can: {why}."
        remedy: >-
          Let {port:text} out of {host:text}, and allow that host as a source in the other side's firewall or security
          group.

  - id: network-overlap
    title: The pod or service range overlaps the other, the hosts' own network or a route, or is too small.
    remedy: Set {variable:text} to a range that nothing else in your network uses. It cannot be changed after the install.
    decide: ip -o addr; ip route
    priority: 34
    details:
      ranges:
        summary: "{variable}, {network}, overlaps {other_variable}, {other}."
      host:
        confidence: likely
        summary: The {kind} range {network} overlaps {own}, which the host has on {device}.
      route:
        severity: warning
        summary: The {kind} range {network} would hide the host's route to {route}.
      docker:
        severity: warning
        summary: The {kind} range {network} overlaps 172.17.0.0/16, which Docker takes for its bridge.
        remedy: Set {variable:text} to another range, or give Docker another one with --bip.
      small:
        summary: The pod range {network} has room for {room} of the {nodes} nodes, at a /{prefix} each.
        remedy: Set {variable:text} to a larger range, or give each node a smaller share of it.

  - id: mtu-mismatch
    title: The overlay's packets do not fit the link, or the path, between hosts.
    remedy: Set the overlay's MTU to that of the narrowest link between the hosts, less the overlay's overhead.
    decide: ip -o link
    priority: 36
    details:
      link:
        summary: "{variable} is {planned}, but {device} has an MTU of {mtu}, which leaves room for {fits}."
        remedy: Set {variable:text} to {fits} or less, or raise the MTU of {device}.
      differs:
        severity: warning
        summary: "{device} has an MTU of {mtu}, and {other} has {larger}. An overlay sized for that will not fit here."
        remedy: Give every node the same MTU, or size the overlay for {mtu}.
      path:
        confidence: likely
        summary: Small packets from {sources} reach {targets} on {port}, and those of {size} bytes are lost.
        remedy: >-
          Find the largest size that passes with ping -M do -s {payload} {address}, and set the hosts' MTU or the
          overlay's to fit it.

  - id: node-address
    details:
      not-its-own:
        summary: "{variable} is {address}, which the host does not have."
        remedy: "Set {variable:text} to one of the host's own addresses: {own:text}."
      shared:
        summary: The cluster would know this host by {address}, as it would {others}.
        remedy: >-
          Name an address of its own for each host (ip, openshift_ip or advertiseAddress), or move the default route to
          the network that the hosts share.
      leads-nowhere:
        summary: "{variable} is {address}, which the host does not have, and no other host reached it there."
        remedy: Set {variable:text} to the address by which the other hosts reach this one, or remove it.

  - id: api-unreachable
    details:
      balancer:
        summary: "The API's load balancer at {address} takes no connection: {outcome}."
        remedy: >-
          Start the load balancer on {address:text}, and open the way to it. Some take no connection until a master is
          up, which is no fault.
      not-behind:
        confidence: likely
        summary: "The API runs, but does not answer at {address}: {why}."
        remedy: Check that the load balancer at {address:text} passes TCP to the masters, and sees them as up.

  - id: cert-wrong-ca
    details:
      another-cluster:
        confidence: likely
        summary: The kubelet's kubeconfig is another cluster's, and the install will keep it.

  - id: etcd-unreachable
    details:
      listens-elsewhere:
        summary: etcd is told to listen on {urls}, but kubeadm's API server dials it at 127.0.0.1:2379.
        remedy: Add https://127.0.0.1:2379 to listen-client-urls in the kubeadm config.

  - id: host-undersized
    details:
      few-cpus:
        summary: The host has {has} CPU, and the installer wants {needs}.
        remedy: Give the host {needs} CPUs, or {switch:text}.
      little-memory:
        summary: The host has {has} MB of memory, and the installer wants {needs} MB.
        remedy: Give the host more memory, or {switch:text}.

  - id: disk-pressure
    details:
      below-gate:
        summary: "{path} has {has} MB free, and the installer wants {needs} MB."
        remedy: Make room in {path}, or {switch:text}.

  - id: platform-unsupported
    details:
      old-kernel:
        summary: The kernel is {kernel}, and with this {variable} the installer wants {oldest} or later.
        remedy: Use a newer kernel, or change {variable:text}.
      no-systemd:
        summary: The host does not run systemd.
      unlisted:
        severity: warning
        summary: The installer does not list {platform} among what it runs on.

  - id: resource-limit
    details:
      set-low:
        severity: warning
        summary: "{name} is {has}, which a node soon uses up."
        remedy: Set {name} to {needs} or more, in /etc/sysctl.d/.

  - id: tool-missing
    details:
      not-on-path:
        summary: kubeadm needs {program}, which the host does not have.

  - id: unknown-flag
    details:
      in-the-unit:
        summary: The kubelet's unit gives it {flag}, which this kubelet does not have.

  - id: not-root
    details:
      cannot-become:
        summary: The login works, but it cannot become root.
        remedy: Run the playbook with --ask-become-pass (-K), or let the login user use sudo without a password.
      without-become:
        severity: warning
        summary: Pre-flight ran without root, which the installer needs, so it is not known whether the login can become root.

  - id: image-pull
    details:
      probe-absent:
        summary: The registry at {site} does not have {what}.
        remedy: Correct {variable:text} or the version, or copy the images to that registry.
      probe-denied:
        summary: "The registry at {site} refuses {what}: {why}."
        remedy: Correct the registry's login, or the name in {variable:text}.
      probe-unreachable:
        summary: "The registry at {site} cannot be reached for {what}: {why}."
        remedy: >-
          Correct its name in {variable:text} or in the runtime's mirrors, or open the way to it. One without TLS has to
          be listed as insecure.
      probe-untrusted:
        confidence: likely
        summary: "The runtime will not trust the registry at {site}: {why}."
        remedy: Give the runtime that registry's CA, or use the name that is in its certificate.

  - id: download-failed
    details:
      probe-absent:
        summary: "{site} does not have {what}."
        remedy: Correct {variable:text} or the version, or copy the file to the mirror.
      probe-denied:
        summary: "{site} refuses {what}: {why}."
        remedy: Correct the login or the path in {variable:text}.
      probe-unreachable:
        summary: "{site} cannot be reached for {what}: {why}."
        remedy: Correct its name in {variable:text}, or open the way to it.
      probe-untrusted:
        confidence: likely
        summary: "The host does not trust {site}: {why}."
        remedy: Add that server's CA to the host's, or use the name that is in its certificate.

  - id: package-unavailable
    details:
      probe:
        summary: "A package repository does not serve {what}: {why}."
        remedy: Correct its address in {variable:text}, or turn it off.

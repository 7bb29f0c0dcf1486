---
# What stops the service on its own host. RKE2 prints the same lines.
format: 1
causes:
  - id: cgroup-host-setup
    details:
      k3s-memory:
        summary: The kernel offers no memory cgroup.
        remedy: >-
          Add cgroup_memory=1 cgroup_enable=memory to the kernel command line, and reboot. On a Raspberry Pi that is the
          one line of /boot/firmware/cmdline.txt, or of /boot/cmdline.txt on older systems.
        from: k3s, unverified
        match:
          - pattern: failed to find memory cgroup
            example:
              - level=fatal msg="failed to find memory cgroup (v2)"
              - >-
                [INFO]  Failed to find memory cgroup, you may need to add "cgroup_memory=1 cgroup_enable=memory" to your
                linux cmdline
      k3s-controller:
        summary: The service is not given the {missing} cgroup controller.
        remedy: >-
          Enable it on the kernel command line, and reboot. In a container or without root, the outer systemd has to
          delegate it (Delegate=cpu cpuset io memory pids).
        from: k3s, unverified
        match:
          - pattern: failed to find (?P<missing>cpuset|cpu|pids) cgroup
            example: level=fatal msg="failed to find cpuset cgroup (v2)"
            not: >-
              level=warning msg="Failed to find cpuset cgroup, you may need to add "cgroup_enable=cpuset" to your linux
              cmdline"
          - pattern: (?P<missing>pids) cgroup (controller|support) not found
            example: level=fatal msg="pids cgroup controller not found"
        unless: ['level=warn|WARN\[']

  - id: kernel-setting
    fatal: true
    details:
      k3s-vxlan:
        summary: The kernel lacks the module that Flannel's backend needs, which is usually vxlan.
        remedy: >-
          Install the kernel's extra modules (linux-modules-extra-raspi on Ubuntu for a Raspberry Pi), and reboot. Or set
          flannel-backend to host-gw on the servers.
        from: k3s, unverified
        match:
          - pattern: (flannel exited|failed to register flannel network).*(operation|protocol) not supported
            example: 'level=fatal msg="flannel exited: operation not supported"'
      k3s-overlay:
        priority: 13
        fatal: false
        summary: The kernel has no overlay file system.
        remedy: Run modprobe overlay, after a reboot if the kernel was updated. Or set snapshotter to native in {config|config.yaml}.
        from: k3s, unverified
        match:
          - pattern: snapshotter cannot be enabled for .*no such device
            example: >-
              level=info msg="Waiting to retrieve agent configuration; server is not ready: "overlayfs" snapshotter
              cannot be enabled for "/var/lib/rancher/k3s/agent/containerd": failed to mount overlay: no such device"

  - id: runtime-down
    details:
      k3s-snapshotter:
        priority: 14
        lasting: true
        cleared_by: [healthy, k3s-containerd-runs]
        summary: containerd cannot use overlayfs on the file system under its folder.
        remedy: >-
          Put {data|the data folder} on ext4, or on XFS with ftype=1. On ZFS, NFS or in a container, set snapshotter to
          native or fuse-overlayfs in {config|config.yaml}.
        from: k3s, unverified
        match:
          - pattern: 'snapshotter cannot be enabled for '
            example: >-
              level=info msg="Waiting to retrieve agent configuration; server is not ready: "overlayfs" snapshotter
              cannot be enabled for "/var/lib/rancher/k3s/agent/containerd": failed to mount overlay: invalid argument"
      k3s-exited:
        fatal: true
        confidence: likely
        summary: The embedded containerd exited.
        remedy: >-
          Read the end of {data|the data folder}/agent/containerd/containerd.log. The usual reasons are a bad
          {registries|registries.yaml}, or a config.toml.tmpl of your own in agent/etc/containerd.
        from: RKE2 1.36
        match:
          - pattern: '\bcontainerd exited: exit status [1-9]'
            example: 'level=error msg="containerd exited: exit status 1"'
            not: 'level=error msg="containerd exited: signal: terminated"'
      k3s-waiting:
        priority: 13
        confidence: possible
        quiet: 30
        cleared_by: [started, healthy, k3s-containerd-runs]
        summary: The embedded containerd does not serve yet. For the first seconds of a start, that is routine.
        decide: tail {data|/var/lib/rancher/*}/agent/containerd/containerd.log
        from: RKE2 1.36
        match:
          - pattern: 'Waiting for (containerd startup|cri connection): .*\.sock'
            example: >-
              level=info msg="Waiting for cri connection: rpc error: dial unix /run/k3s/containerd/containerd.sock:
              connect: no such file or directory"

  - id: leftover-state
    fatal: true
    lasting: true
    priority: 30
    details:
      k3s-other-token:
        summary: The datastore holds a cluster that was made with another token than this server has.
        remedy: >-
          Start with that cluster's token: {data|the data folder}/server/token on a server that worked, or its backup. If
          the cluster is not wanted, run {uninstall|the uninstall script}, and empty any external database.
        from: k3s, unverified
        match:
          - pattern: bootstrap data already found and encrypted with different token
            example: >-
              level=fatal msg="starting kubernetes: preparing server: bootstrap data already found and encrypted with
              different token"
          - pattern: '(starting kubernetes|preparing server|reconcile with local datastore).*cipher: message authentication failed'
            example: 'level=fatal msg="starting kubernetes: preparing server: cipher: message authentication failed"'
      k3s-newer-files:
        summary: Certificates or keys on this server are newer than the datastore's, and differ from them.
        remedy: >-
          Move the files that the quoted line names aside, and restart {service|the service}, which writes them again from
          the datastore.
        from: k3s, unverified
        match:
          - pattern: newer than datastore and could cause a cluster outage
            example: >-
              level=fatal msg="/var/lib/rancher/k3s/server/cred/passwd newer than datastore and could cause a cluster
              outage."

  - id: etcd-membership
    details:
      k3s-not-a-member:
        priority: 34
        lasting: true
        summary: etcd does not list this server under its present name and address. Usually its address has changed.
        remedy: >-
          Give the host its old address again, or set node-ip to it. To keep the new one on the only server, stop
          {service|the service}, run {product|PRODUCT} server --cluster-reset, and start it. With other servers, delete this
          node from the cluster, move {data|the data folder}/server/db aside, and join again.
        from: k3s, unverified
        match:
          - pattern: this server is (a )?not a member of the etcd cluster
            example: >-
              level=info msg="Failed to test data store connection: this server is a not a member of the etcd cluster.
              Found [s1-0a1b=https://10.1.0.4:2380], expect: s1-0a1b=https://10.1.0.9:2380"
      k3s-removed:
        confidence: likely
        summary: This server was removed from etcd.
        remedy: Set server to a working server in {config|config.yaml}, and restart {service|the service} so that it joins again.
        from: k3s, unverified
        match:
          - pattern: this node has been removed from the cluster, please restart
            example: level=info msg="this node has been removed from the cluster, please restart k3s to rejoin the cluster"

  - id: etcd-unreachable
    details:
      k3s-datastore:
        fatal: true
        summary: The server cannot reach its external database.
        remedy: >-
          Check the host and port in datastore-endpoint, that the database listens on more than localhost, and that its
          firewall lets this server through.
        from: k3s, unverified
        match:
          - pattern: (creating storage endpoint|building kine|failed to create driver for).*(connection refused|i/o timeout|no route to host|timed out)
            example: >-
              level=fatal msg="starting kubernetes: preparing server: creating storage endpoint: building kine: dial tcp
              10.1.0.7:3306: connect: connection refused"
      k3s-waiting:
        priority: 48
        confidence: possible
        quiet: 30
        cleared_by: [started, healthy, k3s-etcd-runs]
        summary: The server's own etcd does not answer yet. For the first minute or two of a start, that is routine.
        match:
          - pattern: Failed to (test (data store|etcd) connection|check local etcd status for learner management|get etcd status)
            example: 'level=info msg="Failed to test data store connection: context deadline exceeded"'
            from: k3s, unverified
          - pattern: '-k3s\d+/retry_interceptor\.go.*127\.0\.0\.1:2379.*(connection refused|deadline exceeded)'
            example: >-
              {"level":"warn","logger":"etcd-client","caller":"v3@v3.5.13-k3s1/retry_interceptor.go:62","target":"etcd-endpoints://0xc0/127.0.0.1:2379","error":"dial
              tcp 127.0.0.1:2379: connect: connection refused"}
            from: k3s's etcd client, unverified

  - id: etcd-corrupt
    details:
      k3s-sqlite:
        summary: The server's SQLite database is damaged.
        remedy: >-
          Stop {service|the service}, and keep a copy of {data|the data folder}/server/db. Restore it from a backup, or
          rebuild state.db with sqlite3's .recover.
        decide: sqlite3 /var/lib/rancher/k3s/server/db/state.db 'pragma integrity_check'
        from: SQLite, unverified
        match:
          - pattern: (kine|storage endpoint|starting kubernetes|error while \w+ on /|rpc error|k3s).*database disk image is malformed
            example: >-
              level=fatal msg="starting kubernetes: preparing server: creating storage endpoint: database disk image is
              malformed"

  - id: etcd-slow
    details:
      k3s-sql:
        summary: The server's database took {took} over one query, and requests timed out.
        remedy: >-
          Put {data|the data folder}/server/db, or the external database, on an SSD that nothing else keeps busy. An SD card
          is too slow.
        from: kine, unverified
        match:
          - pattern: 'Slow SQL \(started: .*\(total time: (?P<took>[\dm.]+s)\)'
            example: 'level=warning msg="Slow SQL (started: 2024-03-04 05:06:07) (total time: 12.4s): SELECT 1"'

  - id: node-address
    details:
      k3s-node-ip:
        fatal: true
        summary: No interface has the address that the node is known by.
        remedy: >-
          Set node-ip, and flannel-iface if you use it, in {config|config.yaml} to what ip addr lists. A public or floating
          address belongs in node-external-ip.
        from: k3s, unverified
        match:
          - pattern: failed to find interface with specified node ip
            example: >-
              level=fatal msg="Failed to start networking: unable to initialize network policy controller: error getting
              node subnet: failed to find interface with specified node ip"
          - pattern: "(unable to (find|get ip from) interface|can't find ip for interface|flannel exited: failed to find the interface)"
            example: 'level=fatal msg="unable to find interface eth1: route ip+net: no such network interface"'
        unless: ['level=(warn|debug)']

  - id: cni-broken
    details:
      k3s-pod-range:
        fatal: true
        priority: 61
        summary: The node's pod range is not inside the cluster's, which has been changed since the node joined.
        remedy: Put the old cluster-cidr back. Or run {client} delete node with this node's name, and restart {service|the service}.
        from: flannel 0.27
        match:
          - pattern: flannel exited.*specified in the flannel net config doesn't contain
            example: >-
              level=fatal msg="flannel exited: failed to acquire lease: subnet "10.52.0.0/16" specified in the flannel
              net config doesn't contain "10.42.0.0/24" PodCIDR"

  - id: unknown-flag
    details:
      k3s-removed:
        summary: This version no longer has {flag}.
        remedy: Replace {flag} as the quoted line says, in {config|config.yaml} or on the command line in the service's unit.
        from: k3s, unverified
        match:
          - pattern: (level=fatal msg="|FATA\[\d+\] )(?P<flag>[\w-]+) (flag )?is deprecated
            example: level=fatal msg="no-deploy flag is deprecated. Use --disable instead."

  - id: config-invalid
    details:
      k3s-datastore-login:
        summary: The external database refuses the server's login, or lacks its database.
        remedy: >-
          Correct the user, password and database in datastore-endpoint, and let that user in from this host. Special
          characters in a PostgreSQL password have to be URL-encoded.
        from: k3s, unverified
        match:
          - pattern: >-
              (creating storage endpoint|building kine|failed to create driver for).*(Access denied for user|password
              authentication failed|no pg_hba\.conf entry|SSL is not enabled|Unknown database|not allowed to connect)
            example: >-
              level=fatal msg="starting kubernetes: preparing server: creating storage endpoint: building kine: Error
              1045: Access denied for user 'k3s'@'10.1.0.4'"
      k3s-reset-flag:
        summary: The server is still started with --cluster-reset, and has already been reset.
        remedy: >-
          Take cluster-reset out of {config|config.yaml} and the unit, and start {service|the service}. To reset again, first
          remove {data|the data folder}/server/db/reset-flag.
        from: k3s, unverified
        match:
          - pattern: please remove the cluster-reset flag and start
            example: >-
              level=fatal msg="starting kubernetes: preparing server: Managed etcd cluster membership was previously
              reset, please remove the cluster-reset flag and start k3s normally."
      k3s-value:
        summary: The service refuses one of its settings.
        remedy: >-
          Correct what the quoted line names, in {config|config.yaml} or on the command line in the service's unit, and
          restart {service|the service}.
        from: k3s, unverified
        match:
          - pattern: must share the same IP version|\binvalid (cluster-cidr|service-cidr|cluster-dns|node-ip|node-external-ip)\b|\binvalid flag use;
            example: >-
              level=fatal msg="cluster-cidr: [10.42.0.0/16] and node-ip: [fd00::4], must share the same IP version
              (IPv4, IPv6 or dual-stack)"
          - pattern: '(level=fatal msg="|FATA\[\d+\] )(Error: )?yaml: (line \d+|unmarshal errors)'
            example: 'level=fatal msg="yaml: line 4: could not find expected '':''"'
          - pattern: Incorrect Usage[:.] invalid (boolean )?value
            example: 'Incorrect Usage: invalid value "many" for flag -etcd-snapshot-retention: parse error'
      k3s-registries:
        fatal: false
        cleared_by: [healthy, k3s-containerd-runs]
        summary: The registries' file is not valid.
        remedy: Correct {registries|registries.yaml}, and restart {service|the service}.
        match:
          - pattern: 'failed to load private registry configuration from '
            example: >-
              level=fatal msg="failed to load private registry configuration from /etc/rancher/rke2/registries.yaml:
              yaml: line 3: did not find expected key"
            from: RKE2 1.21 and 1.36
          - pattern: 'server is not ready: .*yaml: (line \d+|unmarshal errors)'
            example: >-
              level=info msg="Waiting to retrieve agent configuration; server is not ready: yaml: line 3: did not find
              expected key"
            from: k3s, unverified
      k3s-cloud-setup:
        summary: The unit refuses to start while NetworkManager's nm-cloud-setup is enabled, which breaks the pods' routes.
        remedy: Run systemctl disable nm-cloud-setup.service nm-cloud-setup.timer, and reboot.
        from: RKE2 1.21
        match:
          - pattern: is-enabled --quiet nm-cloud-setup\.service.* \(code=exited, status=1
            example: >-
              Process: 42 ExecStartPre=/bin/sh -xc ! /usr/bin/systemctl is-enabled --quiet nm-cloud-setup.service
              (code=exited, status=1/FAILURE)
            not: >-
              Process: 42 ExecStartPre=/bin/sh -xc ! /usr/bin/systemctl is-enabled --quiet nm-cloud-setup.service
              (code=exited, status=0/SUCCESS)

  - id: not-root
    details:
      k3s-user:
        fatal: true
        summary: The command was run without root.
        remedy: Run it with sudo.
        from: k3s, unverified
        match:
          - pattern: \b(server|agent) must (be )?r[ua]n as root|must run as root unless --disable-agent
            example: level=fatal msg="server must run as root, or with --rootless and/or --disable-agent"
      k3s-kubeconfig:
        summary: Only root may read the cluster's kubeconfig.
        remedy: >-
          Run the command with sudo. Or copy {path} to ~/.kube/config, make it your own, and point KUBECONFIG at the copy.
        from: kubectl 1.17 and 1.34
        match:
          - pattern: 'open (?P<path>/etc/rancher/\w+/(k3s|rke2)\.yaml): permission denied'
            example: >-
              error: error loading config file "/etc/rancher/k3s/k3s.yaml": open /etc/rancher/k3s/k3s.yaml: permission
              denied

symptoms:
  - id: unit-failed
    why: systemd's account of how the service ended, never of why.
    fatal: true
    from: k3s-ansible
    match:
      - pattern: Failed to start .*(Lightweight Kubernetes|Rancher Kubernetes Engine v2)
        example: 'systemd[1]: Failed to start Lightweight Kubernetes.'

  - id: fatal-line
    why: A program's last words. Where no cause is named, read this line first.
    fatal: true
    from: RKE2 1.21 and 1.36
    match:
      - pattern: '\b(kubelet|kube-proxy|apiserver|scheduler|controller-manager|flannel) (exited|panic): (?!<nil>|signal: (terminated|killed)|context canceled)'
        example: 'level=error msg="Kubelet exited: exit status 1"'
        not: 'level=error msg="Kubelet exited: signal: killed"'

  - id: k3s-waiting
    why: The service waits for a part of the cluster. For the first minute or two of a start, that is routine.
    suspects: [image-pull, etcd-unreachable, api-unreachable]
    cleared_by: [started, healthy, k3s-proxy-runs]
    quiet: 60
    match:
      - pattern: Waiting to retrieve (agent|kube-proxy) configuration; server is not ready|Failed to retrieve (agent|node) config
        example: >-
          level=info msg="Waiting to retrieve kube-proxy configuration; server is not ready:
          https://127.0.0.1:9345/v1-rke2/readyz: 500 Internal Server Error"
        from: k3s, unverified
      - pattern: Waiting for (API server|etcd server) to become available|Waiting for containerd startup|Waiting for (control-plane|master) node \S+ startup
        example: level=info msg="Waiting for API server to become available"
        from: k3s, unverified
      - pattern: Failed to validate connection to cluster at|failed to get CA certs|Failed to connect to proxy
        example: 'level=error msg="Failed to validate connection to cluster at https://10.1.0.4:6443: unexpected EOF"'
        from: k3s, unverified
      - pattern: \bPod for [\w-]+ not synced \(
        example: level=info msg="Pod for etcd not synced (pod sandbox not found), retrying"
        from: RKE2 1.36

noise:
  - id: k3s-routine
    why: The service logs this at a sound start too.
    from: k3s, unverified
    match:
      - pattern: Failed to load kernel module \S+ with modprobe|Failed to get unit file state for nm-cloud-setup
        example: level=warning msg="Failed to load kernel module nft-expr-counter with modprobe"
      - pattern: Cluster CA certificate is not trusted by the host CA bundle
        example: >-
          level=warning msg="Cluster CA certificate is not trusted by the host CA bundle, but the token does not include
          a CA hash."
      - pattern: Sending (HTTP(/[\d.]+)? )?50[23] response to \S+ (runtime core not ready|starting|apiserver not ready)
        example: 'level=error msg="Sending HTTP 503 response to 127.0.0.1:41234: runtime core not ready"'

marks:
  - id: starting
    timeline: start
    from: k3s-ansible
    match:
      - pattern: 'systemd(\[1\])?: Starting .*(Lightweight Kubernetes|Rancher Kubernetes Engine v2)'
        example: 'systemd[1]: Starting Lightweight Kubernetes...'

  - id: started
    timeline: recovery
    from: k3s, unverified
    match:
      - pattern: \b(k3s|rke2) (agent )?is up and running
        example: level=info msg="rke2 agent is up and running"

  - id: healthy
    timeline: recovery
    from: k3s, unverified
    match:
      - pattern: (labels|annotations) have (been set successfully|already set|already been set) on node
        example: 'level=info msg="Annotations and labels have been set successfully on node: a1"'

  - id: k3s-containerd-runs
    from: k3s, unverified
    match:
      - pattern: \bcontainerd is now running
        example: level=info msg="containerd is now running"

  - id: k3s-proxy-runs
    from: k3s, unverified
    match:
      - pattern: Running kube-proxy --
        example: level=info msg="Running kube-proxy --cluster-cidr=10.42.0.0/16"

  - id: k3s-etcd-runs
    from: k3s, unverified
    match:
      - pattern: etcd data store connection OK|ETCD server is now running|Connection to etcd is ready|Kube API server is now running
        example: level=info msg="etcd data store connection OK"

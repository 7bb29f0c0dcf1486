---
# What keeps an agent, or a further server, from joining. RKE2 prints the same lines.
format: 1
causes:
  - id: leftover-state
    details:
      k3s-node-password:
        priority: 30
        lasting: true
        cleared_by: [healthy, k3s-configured]
        summary: The server knows this node's name with another password. The host was reinstalled, or shares its name.
        remedy: >-
          If another host has this name, give this one its own node-name. Otherwise, on a server, run {client} delete node
          {host:lower|NODE_NAME} and {client} -n kube-system delete secret
          {host:lower|NODE_NAME}.node-password.{product|PRODUCT}. Then restart {service|the service}.
        decide: "{client} -n kube-system get secrets | grep node-password"
        from: k3s, unverified
        match:
          - pattern: Node password rejected, duplicate hostname or contents of
            example: >-
              level=info msg="Waiting to retrieve agent configuration; server is not ready: Node password rejected,
              duplicate hostname or contents of '/etc/rancher/node/password' may not match"
      k3s-others-password:
        priority: 30
        cleared_by: []
        summary: This server refuses the node {node}, whose name it knows with another password.
        remedy: >-
          If two hosts have that name, give one its own node-name. If the host was reinstalled, run {client} delete node
          {node} and {client} -n kube-system delete secret {node}.node-password.{product|PRODUCT}
        from: k3s, unverified
        match:
          - pattern: 'unable to verify (hash|password) for node ''?(?P<node>[\w.-]+)''?: hash does not match'
            example: 'level=error msg="unable to verify password for node a1: hash does not match"'

  - id: cert-wrong-ca
    details:
      k3s-token:
        priority: 32
        cleared_by: [healthy, k3s-configured]
        summary: The token's CA hash is not that of the server that answers. One of the two is another cluster's.
        remedy: >-
          Copy the token again from {data|the data folder}/server/token on a server of this cluster, and check the server
          address. A load balancer in between has to pass TLS through.
        from: k3s, unverified
        match:
          - pattern: token CA hash does not match the Cluster CA certificate hash
            example: 'level=error msg="token CA hash does not match the Cluster CA certificate hash: 0a1b != 2c3d"'

  - id: bootstrap-rejected
    details:
      k3s-token:
        cleared_by: [healthy, k3s-configured]
        summary: The server refuses this node's token.
        remedy: >-
          Give this node the text of {data|the data folder}/server/token on a server, as token in {config|config.yaml}, and
          restart {service|the service}. A token on its command line or in its environment wins over that file.
        from: k3s, unverified
        match:
          - pattern: '/v1-(k3s|rke2)/[\w./-]+: 401 Unauthorized'
            example: 'level=error msg="Failed to retrieve agent config: https://127.0.0.1:6444/v1-k3s/config: 401 Unauthorized"'
          - pattern: >-
              (failed to retrieve configuration from server|server is not ready|failed to (bootstrap|validate
              token)|preparing server|starting kubernetes).*: not authorized
            example: >-
              level=info msg="Waiting to retrieve agent configuration; server is not ready: failed to retrieve
              configuration from server: not authorized"
            not: 'level=info msg="Waiting to retrieve agent configuration; server is not ready: 503 Service Unavailable"'

  - id: config-invalid
    details:
      k3s-token:
        summary: The token is missing, or is not in the form of one.
        remedy: >-
          Give this node the whole text of {data|the data folder}/server/token on a server, on one line, as token in
          {config|config.yaml}. A first server takes any plain password.
        match:
          - pattern: failed to normalize (server )?token|token must not be empty|invalid token format
            example: >-
              level=fatal msg="starting kubernetes: preparing server: failed to normalize server token; must be in
              format K10<CA-HASH>::<USERNAME>:<PASSWORD> or <PASSWORD>"
            from: k3s, unverified
          - pattern: '--token is required|token is required to join a cluster'
            example: level=fatal msg="--token is required"
            from: k3s, unverified
          - pattern: K3S_URL is defined, but K3S_TOKEN
            example: >-
              [ERROR]  Defaulted k3s exec command to 'agent' because K3S_URL is defined, but K3S_TOKEN or K3S_TOKEN_FILE
              is not defined.
            from: k3s's install script, unverified
        unless: ['level=(info|warn)|authentication\.go']
      k3s-server-url:
        summary: The address of the server to join is missing, or is not an https:// URL.
        remedy: Set server to https://SERVER:{join_port|PORT} in {config|config.yaml}, and restart {service|the service}.
        from: k3s, unverified
        match:
          - pattern: '(msg="|\] |Error: )--server is required|only https:// URLs are supported|Invalid server url, failed to parse'
            example:
              - level=fatal msg="--server is required"
              - '[ERROR]  Only https:// URLs are supported for K3S_URL (have 10.1.0.4:6443)'
      k3s-not-a-supervisor:
        fatal: false
        confidence: likely
        cleared_by: [healthy, k3s-configured]
        summary: What answers at {server|the server address} is not the port that nodes join through.
        remedy: >-
          Set server to https://SERVER:{join_port|PORT} in {config|config.yaml}. A load balancer has to forward that port
          as plain TCP.
        from: k3s, unverified
        match:
          - pattern: 'failed to get CA certs: https://\S+/cacerts: 40[134] '
            example: 'level=error msg="failed to get CA certs: https://127.0.0.1:6444/cacerts: 401 Unauthorized"'
      k3s-servers-differ:
        summary: This server's cluster-wide settings are not those of the servers that it joins.
        remedy: >-
          Give every server the same cluster-cidr, service-cidr, cluster-dns, cluster-domain, secrets-encryption, network
          plugin and disable- settings in {config|config.yaml}. The warnings before this line name those that differ.
        from: RKE2's manual
        match:
          - pattern: critical configuration value mismatch
            example: >-
              level=fatal msg="starting kubernetes: preparing server: failed to validate server configuration: critical
              configuration value mismatch between servers"
      k3s-no-etcd:
        summary: The first server does not run etcd, so no other server can join it.
        remedy: "Set cluster-init: true on the first server and restart it. Or join this host as an agent."
        from: k3s, unverified
        match:
          - pattern: (starting kubernetes|preparing server|bootstrap).*etcd (datastore )?disabled
            example: 'level=fatal msg="starting kubernetes: preparing server: etcd disabled"'

  - id: hostname-duplicate
    details:
      k3s-member:
        fatal: true
        confidence: likely
        summary: etcd already has a member with this node's name.
        remedy: >-
          If another server has this name, give this one its own node-name. If this host was reinstalled, run {client}
          delete node with its name on a working server, which removes the old member, and start it again.
        from: k3s, unverified
        match:
          - pattern: duplicate node name found, please use a unique name for this node
            example: >-
              level=fatal msg="etcd cluster join failed: duplicate node name found, please use a unique name for this
              node"

  - id: etcd-unreachable
    details:
      k3s-join:
        confidence: likely
        summary: This server cannot reach the others' etcd.
        remedy: >-
          Open TCP ports 2379 and 2380 between all servers, and give each a node-ip that the others reach.
        from: k3s, unverified
        match:
          - pattern: (etcd (cluster )?join failed|failed to get MemberList from server|MemberAdd request timed out).*(deadline exceeded|timed out|retrying)
            example: 'level=fatal msg="ETCD join failed: context deadline exceeded"'

  - id: api-unreachable
    symptom_of: [proxy, dns-resolution, bootstrap-rejected, cert-wrong-ca, cert-wrong-san, cert-expired, clock-skew]
    cleared_by: [healthy, k3s-server-answered, k3s-configured]
    priority: 63
    remedy: >-
      On this host, try curl -k https://{server:text|SERVER:PORT}/ping. Check that the server runs, that this is its
      address, and that its firewall and any security group let TCP port {join_port|6443 (RKE2: 9345)} through. A host
      behind a proxy needs that address in NO_PROXY.
    decide: curl -k -m 10 https://{server:text|SERVER:PORT}/ping
    details:
      k3s-server:
        summary: This node cannot reach the server at {server}.
        from: k3s, unverified
        match:
          - pattern: >-
              failed to get CA certs: Get "?https://(?!127\.0\.0\.1|\[::1\]|localhost)(?P<server>[^/\s]+)/cacerts"?:
              (dial|read|write|context|net/http|EOF|unexpected EOF)
            not: 'failed to get CA certs: Get "https://10.1.0.4:9345/cacerts": Forbidden'
            example: >-
              level=fatal msg="starting kubernetes: preparing server: failed to get CA certs: Get
              "https://10.1.0.4:9345/cacerts": dial tcp 10.1.0.4:9345: connect: no route to host"
      k3s-behind-balancer:
        summary: >-
          This node cannot reach {server|the server that it is told to join}. 127.0.0.1:6444 is only its own balancer, in
          front of that server.
        from: k3s, unverified
        match:
          - pattern: 'failed to get CA certs: Get "?https://(127\.0\.0\.1|\[::1\]):6444/cacerts'
            example: >-
              level=error msg="failed to get CA certs: Get "https://127.0.0.1:6444/cacerts": read tcp
              127.0.0.1:41234->127.0.0.1:6444: read: connection reset by peer"
      k3s-tunnel:
        confidence: likely
        cleared_by: [k3s-tunnel-open]
        summary: This node cannot open its tunnel to the server at {server}.
        remedy: >-
          Open {server} to this node. If that is not an address of the server that this node can reach, set
          advertise-address or node-external-ip on the server.
        from: k3s, unverified
        match:
          - pattern: >-
              (Failed to connect to proxy|Remotedialer proxy error).*dial tcp (?!127\.0\.0\.1)(?P<server>\S+:\d+):
              (connect: )?(no route|i/o timeout|connection timed out)
            example: >-
              level=error msg="Failed to connect to proxy. Empty dialer response" error="dial tcp 10.0.2.15:6443: i/o
              timeout"
            not: 'level=error msg="Failed to connect to proxy" error="dial tcp 10.1.0.4:6443: connect: connection refused"'

marks:
  - id: k3s-server-answered
    from: k3s, unverified
    match:
      - pattern: >-
          Cluster CA certificate is (not )?trusted by the host CA bundle|Waiting to retrieve agent configuration; server
          is not ready: (Node password|failed to retrieve conf)
        example: >-
          level=warning msg="Cluster CA certificate is not trusted by the host CA bundle, but the token does not include
          a CA hash."

  - id: k3s-configured
    from: k3s, unverified
    match:
      - pattern: Logging containerd to /|\bcontainerd is now running|Running kubelet --
        example: level=info msg="Logging containerd to /var/lib/rancher/k3s/agent/containerd/containerd.log"

  - id: k3s-tunnel-open
    from: k3s, unverified
    match:
      - pattern: Remotedialer connected to proxy|msg="Connected to proxy
        example: level=info msg="Remotedialer connected to proxy" url="wss://10.1.0.4:6443/v1-k3s/connect"

---
format: 1
causes:
  - id: proxy
    title: Cluster traffic goes through a proxy that it should bypass.
    remedy: >-
      Add the API's name, the hosts' addresses, and the pod and service networks to NO_PROXY, in the shell and in the
      units of the node and the runtime, and restart both.
    decide: env | grep -i _proxy; grep -i _proxy /etc/environment; systemctl show -p Environment {unit}
    priority: 28
    details:
      setting:
        confidence: likely
        summary: In {source}, NO_PROXY leaves out {target}, so calls to the API go to the proxy {proxy}.
        remedy: Add {target} to NO_PROXY in {source:text}.
      seen:
        quiet: 180
        match:
          - pattern: (:8443|:6443|/apis?/|Unable to connect to the server).*proxyconnect tcp
            example: 'Get "https://api.test:6443/api/v1/nodes": proxyconnect tcp: dial tcp 10.1.0.9:3128: i/o timeout'
            not: 'Get "https://r.test/v2/": proxyconnect tcp: dial tcp 10.1.0.9:3128: i/o timeout'
            from: Go, as in kubelet 1.17 and 1.34
          - pattern: Received HTTP code \d+ from proxy after CONNECT
            example: 'curl: (56) Received HTTP code 403 from proxy after CONNECT'
            from: curl 7.29, as seen in public logs
          - pattern: CONNECT tunnel failed, response \d+
            example: 'curl: (56) CONNECT tunnel failed, response 503'
            from: curl 7.88
          - pattern: 'Tunnel connection failed: \d+'
            example: '<urlopen error Tunnel connection failed: 403 Forbidden>'
            from: Python, unverified
        unless: ["/v2/|pull(ing)? |yum|repomd|repodata|\\.rpm|download"]
      refused:
        confidence: likely
        quiet: 180
        summary: The API's address is answered with a bare HTTP status, which is how a proxy refuses a connection.
        match:
          - pattern: '(Get|Post|Put|Patch) "?https://[^\s"]+/(apis?|healthz|version|cacerts)\b[^\s"]*"?: Forbidden'
            example: ['Get "https://10.1.0.4:6443/api/v1/nodes": Forbidden', 'Get "https://10.1.0.4:9345/cacerts": Forbidden']
            from: Go, as in kubelet 1.17 and 1.34
          - pattern: '(Get|Post|Put|Patch) "?https://[^\s"]+/(apis?|healthz|version|cacerts)\b[^\s"]*"?: (Service Unavailable|Bad Gateway)'
            example: 'Post https://api.test:8443/api/v1/nodes: Service Unavailable'
            from: Go, as in kubelet 1.17 and 1.34
          - pattern: 'Unable to connect to the server: (Forbidden|Service Unavailable|Bad Gateway|Gateway Time-?out)'
            example: 'Unable to connect to the server: Forbidden'
            from: kubectl 1.17 and 1.34
          - pattern: 'Unable to connect to the server: (Proxy Authentication Required|Tunnel or SSL Forbidden)'
            example: 'Unable to connect to the server: Proxy Authentication Required'
            from: kubectl 1.17 and 1.34
      warned:
        confidence: likely
        priority: 85
        requires: [kubeadm-wait-failed]
        cleared_by: [install-succeeded]
        summary: kubeadm warned that calls to the API go through a proxy, and then could not reach the API.
        from: kubeadm 1.17 to 1.34
        match:
          - pattern: WARNING( HTTPProxy\])?:? Connection to "https://\S+" uses proxy
            example: '[WARNING HTTPProxy]: Connection to "https://10.1.0.4" uses proxy "http://10.1.0.9:3128".'

  - id: port-in-use
    title: Another process holds a port that the cluster needs.
    remedy: Find the process with ss -lntup 'sport = :{port}', and stop it or move it to another port.
    decide: ss -lntup
    priority: 23
    details:
      held:
        summary: "{holder} holds {protocol} port {port}, which {purpose} needs."
        remedy: Stop {holder:text}, or move it to another port. ss -lntup 'sport = :{port}' shows it.
      checked:
        lasting: true
        cleared_by: [install-succeeded]
        symptom_of: [leftover-state]
        summary: Port {port} is already in use.
        remedy: >-
          See who holds it with ss -lntup 'sport = :{port}', and stop it. If it is the kubelet, etcd or a kube- program,
          it is left from an earlier run or another distribution: reset or uninstall that first.
        from: kubeadm 1.17 to 1.34
        match:
          - pattern: Port (?P<port>\d+) is in use
            example: '[ERROR Port-10250]: Port 10250 is in use'
            not: '[WARNING Port-10250]: Port 10250 is in use'
        unless: [WARNING]
      bind:
        fatal: true
        summary: Port {port|that a service needs} is already in use.
        match:
          - pattern: ':(?P<port>\d+): bind: address already in use'
            example: 'listen tcp 0.0.0.0:10250: bind: address already in use'
            not: 'can''t open "nodePort for a/b" (:30080/tcp): listen tcp :30080: bind: address already in use'
            from: Go, as in kubelet 1.17 and 1.34
          - pattern: 'failed to create listening socket for (port (?P<port>\d+)|\S+): Address already in use'
            example: 'dnsmasq: failed to create listening socket for port 53: Address already in use'
            from: dnsmasq 2.90
          - pattern: 'bind: address already in use'
            example: 'bind: address already in use'
            from: Go, as in kubelet 1.17 and 1.34
        unless: [nodePort|can't open|hostport]

  - id: node-address
    title: The node uses, or is told to use, an address that is not its own or not the one that others reach.
    remedy: Give the node an address that ip addr lists on it and that the other hosts can reach.
    decide: ip -o addr; ip route
    priority: 31
    lasting: true
    details:
      not-local:
        summary: The kubelet is told that its address is {address}, which no interface of the host has.
        remedy: >-
          Set the kubelet's --node-ip to an address that ip addr lists, or give the host {address} again. A floating or
          translated address cannot be used.
        from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
        match:
          - pattern: 'Node IP: "(?P<address>[^"]+)" not found in the host''s network interfaces'
            example: 'failed to validate nodeIP: node IP: "10.1.0.9" not found in the host''s network interfaces'
      unusable:
        summary: The kubelet cannot use the address that it is given.
        match:
          - pattern: nodeIP (can't be|must be a valid)
            example: "failed to validate nodeIP: nodeIP can't be loopback address"
            from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
          - pattern: 'failed to get node address from cloud provider that matches ip: (?P<address>[\w.:]*\w)'
            example: 'failed to get node address from cloud provider that matches ip: 10.1.0.9'
            from: OpenShift 3.6 to 3.11; kubelet 1.17 and 1.23
      bind:
        fatal: true
        summary: A service is told to listen on {address}, which no interface of the host has.
        remedy: >-
          If the host's address has changed, give it {address} again: the certificates name it too. If {address} is a
          floating or translated address, configure the service with the one that ip addr lists.
        from: Go, as in kubelet 1.17 and 1.34
        match:
          - pattern: 'listen (tcp|udp)[46]? (?P<address>\S+):\d+: bind: cannot assign requested address'
            example: 'listen tcp 203.0.113.7:2380: bind: cannot assign requested address'
            not: 'listen tcp [::1]:10248: bind: cannot assign requested address'
        unless: ['\[::1\]|nodePort|can''t open']
      no-route:
        fatal: true
        confidence: likely
        priority: 47
        summary: The host has no default route, so Kubernetes cannot choose the node's address.
        remedy: Add a default route, even to a gateway that leads nowhere, or name the address to advertise.
        match:
          - pattern: unable to select an IP from default routes|no default routes found in "/proc/net/route"
            example:
              - unable to select an IP from default routes.
              - no default routes found in "/proc/net/route" or "/proc/net/ipv6_route"
            from: kubeadm 1.17 to 1.34; OpenShift 3.9 and 3.11; kube-apiserver 1.17 and 1.34
          - pattern: Unable to find suitable network address
            example: "Error: Unable to find suitable network address.error='no default routes'"
            from: OpenShift 3.6 to 3.11; kube-apiserver 1.17 and 1.34
        unless: [WARNING]

  - id: api-unreachable
    title: A node cannot reach the API on another host.
    remedy: Open the way to {address|the API} in firewalls, routes and the load balancer, and check that the API runs.
    decide: curl -k -m 10 https://{address|API_NAME:PORT}/healthz  # on the failing host
    priority: 65
    symptom_of: [proxy, dns-resolution, etcd-unreachable]
    quiet: 120
    cleared_by: [healthy, csr-filed]
    details:
      connection:
        summary: "The connection to the API at {address} fails: {outcome}."
      master-down:
        summary: The API on this master does not answer, so {count} other host(s) cannot reach it.
        remedy: Start with this master. Its node service and API pod have to run before any node can join.
      refused:
        confidence: likely
        summary: The API at {address} refuses this node's connections.
        remedy: >-
          Check that the API runs on the master, and that {address} is still its address or its load balancer's. If it
          is down, the master's own logs say why.
      service-address:
        confidence: likely
        summary: Pods cannot reach the API at its service address, {address}.
        remedy: >-
          Check that kube-proxy runs on this node, that the firewall lets the pod network reach the API's own port, and
          that the pod and service ranges do not overlap the hosts' network.
        from: Go, as in kubelet 1.17 and 1.34
        match:
          - pattern: 'dial tcp (?P<address>(10\.(96|43|233)|172\.30)\.0\.1:443): (\w+: )?(i/o timeout|no route to host|network is unreachable)'
            example: 'Get "https://10.96.0.1:443/api/v1/namespaces": dial tcp 10.96.0.1:443: i/o timeout'
      discovery:
        summary: kubeadm join cannot reach the API at {address|the address that it was given}.
        remedy: >-
          Check that {address|that} is the address at which this host reaches the control plane, that the API runs
          there, and that its firewall and any security group let the port through.
        match:
          - pattern: >-
              https://(?P<address>[^/\s]+)/api/v1/namespaces/kube-public/configmaps/cluster-info.*(refused|timeout(?!=)|no
              route|unreachable|deadline|request canceled|EOF)
            example: >-
              Failed to request cluster-info: Get
              "https://10.1.0.4:6443/api/v1/namespaces/kube-public/configmaps/cluster-info?timeout=10s": dial tcp
              10.1.0.4:6443: connect: no route to host
            from: kubeadm 1.17 and 1.23
          - pattern: /configmaps/cluster-info.*(refused|timeout(?!=)|no route|unreachable|deadline|request canceled|EOF)
            example: 'kube-public/configmaps/cluster-info?timeout=10s": context deadline exceeded'
            not: kube-public/configmaps/cluster-info?timeout=10s 200 OK in 9 milliseconds
            from: kubeadm 1.17 to 1.34
      dial:
        confidence: likely
        summary: Connections to the API at {address} get no answer.
        match:
          - pattern: 'dial tcp (?P<address>\S+:(8443|6443)): (\w+: )?(i/o timeout|no route to host|network is unreachable)'
            example: 'dial tcp 10.1.0.4:6443: connect: no route to host'
            not: 'Readiness probe failed: dial tcp 10.1.0.4:6443: i/o timeout'
            from: Go, as in kubelet 1.17 and 1.34
          - pattern: 'dial tcp (?P<address>\S+:(8443|6443)): (\w+: )?(connection timed out|host is down)'
            example: 'dial tcp 10.1.0.4:8443: getsockopt: connection timed out'
            from: Go, as in kubelet 1.17 and 1.34
          - pattern: '(/o?apis?/|/healthz|connect to the server).*dial tcp (?P<address>\S+): (\w+: )?(i/o timeout|no route to host)'
            example: 'Get https://api.test/api/v1/nodes: dial tcp 10.1.0.4:443: i/o timeout'
            not: 'failing or missing response from https://10.9.9.9/apis/a/v1: dial tcp 10.9.9.9:443: i/o timeout'
            from: Go, as in kubelet 1.17 and 1.34
          - pattern: Failed (to )?connect to (?P<address>\S+:(8443|6443)); (No route to host|Connection timed out)
            example: 'curl: (7) Failed connect to m1.test:8443; No route to host'
            from: curl 7.29, unverified
        # The API also dials out: to kubelets, webhooks and aggregated APIs.
        unless: ['probe|127\.0\.0\.1|:10250|webhook|available_controller|failing or missing response|metrics\.k8s\.io']
      join:
        confidence: likely
        summary: kubeadm join got no answer from the API.
        symptom_of: [proxy, dns-resolution, bootstrap-rejected, cert-wrong-ca, cert-wrong-san, cert-expired, clock-skew]
        from: kubeadm 1.17 to 1.34
        match:
          - pattern: couldn't validate the identity of the API Server:( Get "?https\S*)?\s*$
            example: "couldn't validate the identity of the API Server:"
          - pattern: 'couldn''t validate the identity of the API Server: .*(Client\.Timeout|rate limiter|deadline)'
            example: "couldn't validate the identity of the API Server: client rate limiter Wait returned an error"
      no-discovery:
        confidence: possible
        from: kubeadm 1.17
        match:
          - pattern: "couldn't validate the identity of the API Server: abort connecting"
            example: "couldn't validate the identity of the API Server: abort connecting to API servers after timeout of 5m0s"

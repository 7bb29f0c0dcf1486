---
format: 1
causes:
  - id: proxy
    title: Cluster traffic goes through a proxy that it should bypass.
    remedy: >-
      Add the API's name, the hosts' addresses and the service network to NO_PROXY (openshift_no_proxy), and
      restart the node.
    decide: env | grep -i _proxy; grep -i _proxy /etc/environment /etc/sysconfig/*node
    priority: 28
    details:
      setting:
        confidence: likely
        summary: In {source}, NO_PROXY leaves out {target}, so calls to the API go to the proxy {proxy}.
        remedy: Add {target} to NO_PROXY in {source:text}.
      seen:
        quiet: 180
        match:
          - (:8443|:6443|/apis?/|Unable to connect to the server).*proxyconnect tcp
          - Received HTTP code \d+ from proxy after CONNECT
          - CONNECT tunnel failed, response \d+
          - "Tunnel connection failed: \\d+"
        unless: ["/v2/|pull(ing)? |yum|repomd|repodata|\\.rpm|download"]
      refused:
        confidence: likely
        quiet: 180
        summary: The API's address is answered with a bare HTTP status, which is how a proxy refuses a connection.
        match:
          - '(Get|Post|Put|Patch) "?https://[^\s"]+/(apis?|healthz|version)\b[^\s"]*"?: Forbidden'
          - '(Get|Post|Put|Patch) "?https://[^\s"]+/(apis?|healthz|version)\b[^\s"]*"?: (Service Unavailable|Bad Gateway)'
          - "Unable to connect to the server: (Forbidden|Service Unavailable|Bad Gateway|Gateway Time-?out)"
          - "Unable to connect to the server: (Proxy Authentication Required|Tunnel or SSL Forbidden)"
      warned:
        confidence: likely
        priority: 85
        requires: [kubeadm-wait-failed]
        cleared_by: [install-succeeded]
        summary: kubeadm warned that calls to the API go through a proxy, and then could not reach the API.
        match:
          - WARNING( HTTPProxy\])?:? Connection to "https://\S+" uses proxy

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
        summary: Port {port} is already in use.
        remedy: >-
          See who holds it with ss -lntup 'sport = :{port}'. If an earlier kubeadm run started that process, the first
          run's failure is the one to look into.
        match: ["Port (?P<port>\\d+) is in use"]
        unless: [WARNING]
      bind:
        fatal: true
        summary: Port {port|that a service needs} is already in use.
        match:
          - ":(?P<port>\\d+): bind: address already in use"
          - "failed to create listening socket for (port (?P<port>\\d+)|\\S+): Address already in use"
          - "bind: address already in use"
        unless: [nodePort|can't open|hostport]

  - id: etcd-unreachable
    title: The API server cannot reach etcd.
    remedy: >-
      Look at etcd's own log (master-logs etcd etcd, or crictl logs), and check that it listens on
      {address|the address that the API server dials}.
    decide: ss -lnt 'sport = :2379'; master-logs etcd etcd
    priority: 50
    symptom_of: [image-pull, cert-expired, cert-wrong-ca, cert-wrong-san, clock-skew, port-in-use, disk-pressure, selinux]
    cleared_by: [started]
    details:
      dial:
        summary: Nothing answers at etcd's address, {address|port 2379}.
        quiet: 120
        match:
          - "dial tcp (?P<address>\\S+:(2379|4001)): .*(connection refused|i/o timeout|no route to host)"
          - etcd cluster is unavailable or misconfigured
          - could not reach etcd
          - etcd cluster is not healthy
        unless: [probe]
      storage:
        fatal: true
        match:
          - Unable to create storage backend.*(context deadline|refused|timeout|dial)
          - "error creating storage factory: context deadline exceeded"
      health:
        confidence: likely
        match: ['\[-\]etcd failed']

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
      dial:
        confidence: likely
        summary: Connections to the API at {address} get no answer.
        match:
          - "dial tcp (?P<address>\\S+:(8443|6443)): (\\w+: )?(i/o timeout|no route to host|network is unreachable)"
          - "dial tcp (?P<address>\\S+:(8443|6443)): (\\w+: )?(connection timed out|host is down)"
          - "(/o?apis?/|/healthz|connect to the server).*dial tcp (?P<address>\\S+): (\\w+: )?(i/o timeout|no route to host)"
          - Failed (to )?connect to (?P<address>\S+:(8443|6443)); (No route to host|Connection timed out)
        # The API also dials out: to kubelets, webhooks and aggregated APIs.
        unless: ['probe|127\.0\.0\.1|:10250|webhook|available_controller|failing or missing response|metrics\.k8s\.io']
      discovery:
        summary: kubeadm join cannot reach the API.
        match:
          - /configmaps/cluster-info.*(refused|timeout|no route|unreachable|deadline|request canceled|EOF)
      join:
        confidence: likely
        summary: kubeadm join got no answer from the API.
        symptom_of: [proxy, dns-resolution, bootstrap-rejected, cert-wrong-ca, cert-wrong-san, cert-expired, clock-skew]
        match:
          - "couldn't validate the identity of the API Server:( Get \"?https\\S*)?\\s*$"
          - "couldn't validate the identity of the API Server: .*(Client\\.Timeout|rate limiter|deadline)"
      no-discovery:
        confidence: possible
        match: ["couldn't validate the identity of the API Server: abort connecting"]

  - id: cni-broken
    title: The SDN or CNI component itself fails.
    remedy: Read the SDN pod's log and, for OpenShift, systemctl status openvswitch. Correct what they name.
    decide: "{client|oc} get pods --all-namespaces -o wide; ls /etc/cni/net.d /opt/cni/bin"
    priority: 62
    symptom_of: [image-pull, api-unreachable, dns-resolution, kernel-setting, cloud-instance-name, hostname-mismatch]
    details:
      sdn:
        fatal: true
        summary: The OpenShift SDN cannot set itself up.
        match:
          - SDN node startup failed
          - node SDN setup failed
          - SDN (Node|initialization) failed
          - detected network plugin mismatch between
          - "db\\.sock: database connection failed"
          - SDN healthcheck (unable to reconnect to|detected unhealthy) OVS
          - Failed to start Open vSwitch
        unless: [failed to get subnet|connection refused|master has not created|lookup|ip address]
      pod-range:
        fatal: true
        summary: The node has no pod address range, or one that the network plugin does not expect.
        remedy: >-
          Give kubeadm the plugin's own range as --pod-network-cidr (networking.podSubnet), or set the plugin's range
          to the cluster's.
        decide: kubectl get nodes -o custom-columns=NAME:.metadata.name,RANGE:.spec.podCIDR
        match:
          - Error registering network:? failed to acquire lease
      plugin:
        confidence: likely
        cleared_by: [pod-started, healthy]
        quiet: 120
        summary: The network plugin cannot give pods a network.
        remedy: Read the log of the network plugin's pod on this node, and correct what it and the quoted line name.
        match:
          - failed to find plugin "?[\w-]+"? in path
          - "open /run/flannel/subnet\\.env: no such file"
          - '"?cni0"? already has an IP address different from'
          - "stat /var/lib/calico/nodename: no such file"
          - incompatible CNI versions
          - no IP addresses available in (range set|network)

  - id: node-address
    title: The node uses, or is told to use, an address that is not its own or not the one that others reach.
    remedy: Give the node an address that ip addr lists on it and that the other hosts can reach.
    decide: ip -o addr; ip route get 1.1.1.1
    priority: 31
    lasting: true

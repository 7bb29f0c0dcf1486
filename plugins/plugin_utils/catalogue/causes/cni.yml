---
format: 1
causes:
  - id: cni-broken
    title: The SDN or CNI component itself fails, or a node that has joined stays NotReady for want of one.
    remedy: Read the log of the network plugin's pod on this node, and correct what it and the quoted line name.
    decide: "{client} get pods --all-namespaces -o wide; ls /etc/cni/net.d /opt/cni/bin"
    priority: 62
    symptom_of: [image-pull, api-unreachable, dns-resolution, kernel-setting, cloud-instance-name, hostname-mismatch]
    cleared_by: [pod-started, healthy]
    details:
      sdn:
        fatal: true
        cleared_by: [started, healthy]
        summary: The OpenShift SDN cannot set itself up.
        remedy: Read the SDN pod's log and systemctl status openvswitch, and correct what they name.
        match:
          - pattern: SDN node startup failed
            example: 'SDN node startup failed: exit status 1'
            not: 'SDN node startup failed: failed to get subnet for this host: n1'
            from: OpenShift 3.6 to 3.11
          - pattern: node SDN setup failed
            example: 'node SDN setup failed: Link not found'
            from: OpenShift 3.9 and 3.11
          - pattern: SDN (Node|initialization) failed
            example: 'SDN initialization failed: OVS is not installed'
            from: OpenShift 3.6 to 3.11
          - pattern: detected network plugin mismatch between
            example: detected network plugin mismatch between OpenShift node("a") and master("b")
            from: OpenShift 3.6 to 3.11
          - pattern: 'db\.sock: database connection failed'
            example: 'ovs-vsctl: unix:/var/run/openvswitch/db.sock: database connection failed (No such file or directory)'
            from: Open vSwitch 3.1
          - pattern: SDN healthcheck (unable to reconnect to|detected unhealthy) OVS
            example: SDN healthcheck detected unhealthy OVS server, restarting
            from: OpenShift 3.9 and 3.11
          - pattern: Failed to start Open vSwitch
            example: Failed to start Open vSwitch Database Unit.
            from: systemd 219 and 252
        unless: [failed to get subnet|connection refused|master has not created|lookup|ip address]
      pod-range:
        fatal: true
        cleared_by: [started, healthy]
        summary: The node has no pod address range, or one that the network plugin does not expect.
        remedy: >-
          Make the cluster's pod range and the plugin's the same. Flannel's is Network in the ConfigMap
          kube-flannel-cfg, and the cluster's is the controller manager's --cluster-cidr.
        decide: "{client} get nodes -o custom-columns=NAME:.metadata.name,RANGE:.spec.podCIDR"
        from: flannel 0.11 and 0.27
        match:
          - pattern: Error registering network:? failed to acquire lease
            example: 'Error registering network: failed to acquire lease: node "n1" pod cidr not assigned'
      no-range-left:
        summary: The cluster's pod range has no block left for this node.
        remedy: Use a larger pod range or smaller blocks (--node-cidr-mask-size), or delete nodes that are gone.
        from: OpenShift 3.6 to 3.11; kube-controller-manager 1.17 and 1.34
        match:
          - pattern: there are no remaining CIDRs left to allocate
            example: CIDR allocation failed; there are no remaining CIDRs left to allocate in the accepted range
      interface:
        fatal: true
        summary: Flannel finds no interface to use.
        remedy: Give the host a default route, or give Flannel --iface with an interface that every node has.
        from: flannel 0.11 and 0.27
        match:
          - pattern: Failed to find (any valid interface to use|interface to use that matches)
            example: 'Failed to find any valid interface to use: failed to get default interface'
      programs:
        confidence: likely
        quiet: 120
        summary: The CNI program {plugin} is not where the runtime looks for it.
        remedy: >-
          Install the CNI plugins into {folder|the folder that the quoted line names}. If {plugin} is a plugin that you
          no longer use, remove its file from /etc/cni/net.d.
        from: containerd 1.4 to 2.1; OpenShift 3.6; kubelet 1.17 and 1.23
        match:
          - pattern: failed to find plugin "?(?P<plugin>[\w-]+)"? in path( \[(?P<folder>[\w/.-]+))?
            example: failed to find plugin "loopback" in path [/opt/cni/bin]
      flannel:
        confidence: likely
        quiet: 120
        summary: Flannel has not written its subnet file on this node, so its pod is not running there.
        remedy: >-
          Read the log of this node's Flannel pod. Most often the cluster has no pod range, or not Flannel's, or
          br_netfilter is not loaded. If you no longer use Flannel, remove its file from /etc/cni/net.d.
        from: Flannel's CNI plugin, unverified
        match:
          - pattern: 'open /run/flannel/subnet\.env: no such file'
            example: 'loadFlannelSubnetEnv failed: open /run/flannel/subnet.env: no such file or directory'
      old-bridge:
        confidence: likely
        quiet: 120
        summary: The bridge cni0 still has an address from an earlier pod range.
        remedy: Run ip link delete cni0, and restart the runtime and the node. The plugin makes the bridge again.
        from: CNI plugins 1.1
        match:
          - pattern: '"?cni0"? already has an IP address different from'
            example: 'failed to set bridge addr: "cni0" already has an IP address different from 10.244.1.1/24'
      calico:
        confidence: likely
        quiet: 120
        summary: Calico's CNI program cannot work, because calico-node is not running properly on this node.
        remedy: >-
          Read the log of this node's calico-node pod, and delete the pod to have its files and token written again. If
          you no longer use Calico, remove its files from /etc/cni/net.d.
        from: Calico, unverified
        match:
          - pattern: 'stat /var/lib/calico/nodename: no such file'
            example: 'stat /var/lib/calico/nodename: no such file or directory: check that the calico/node container is running'
          - pattern: 'error getting ClusterInformation: connection is unauthorized'
            example: >-
              plugin type="calico" failed (add): error getting ClusterInformation: connection is unauthorized:
              Unauthorized
      calico-peers:
        confidence: likely
        quiet: 60
        summary: Calico cannot reach its peers on the other nodes.
        remedy: >-
          Open TCP port 179 between the nodes, and check that Calico has chosen the right interface
          (IP_AUTODETECTION_METHOD).
        from: Calico, unverified
        match:
          - pattern: 'BIRD is not ready: BGP not established with'
            example: 'calico/node is not ready: BIRD is not ready: BGP not established with 10.1.0.5'
      addresses:
        confidence: likely
        quiet: 120
        summary: The node's pod addresses are used up, often by pods that no longer exist.
        remedy: >-
          Compare the files under /var/lib/cni/networks with the node's pods, and remove those of pods that are gone. Then
          find out why pods kept being made anew.
        from: CNI plugins 1.1
        match:
          - pattern: no IP addresses available in (range set|network)
            example: 'failed to allocate for range 0: no IP addresses available in range set: 10.244.1.1-10.244.1.254'
      plugin:
        confidence: likely
        quiet: 120
        summary: The network plugin cannot give pods a network.
        remedy: Update the programs in /opt/cni/bin, or lower cniVersion in the file in /etc/cni/net.d.
        from: CNI plugins 1.1
        match:
          - pattern: incompatible CNI versions
            example: incompatible CNI versions; config is "1.0.0", plugin supports ["0.3.1" "0.4.0"]
      absent:
        confidence: likely
        priority: 78
        summary: The node has joined, and stays NotReady because no network plugin has run on it.
        remedy: >-
          If the cluster has no network plugin yet, install one. If it has, look at its pod on this node with
          {client} get pods --all-namespaces -o wide. If /etc/cni/net.d has its file already, restart the runtime.
        from: OpenShift 3.6 to 3.11; kubelet 1.17 and 1.23; containerd 1.4 to 2.1
        match:
          - pattern: \bReady +False +.*KubeletNotReady .*(cni plugin not initialized|cni config uninitialized|No CNI configuration file)
            example:
              - >-
                Ready   False   Mon, 04 Mar 2024   KubeletNotReady   container runtime network not ready: cni plugin not
                initialized
              - 'Ready   False   Mon, 04 Mar 2019   KubeletNotReady   runtime network not ready: cni config uninitialized'
            not: 'Container runtime network not ready: NetworkReady=false message:cni plugin not initialized'

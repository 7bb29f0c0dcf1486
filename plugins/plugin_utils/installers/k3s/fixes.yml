---
# These serve RKE2 too. The words in braces that no log line gives are the `terms` of each profile.
fixes:
  - for: [undetermined, undetermined/unit, undetermined/node-missing, undetermined/control-plane]
    remedy: "Run this on {host:text|the failing host}, and explain its output: {journal}"

  - for: [undetermined/process, undetermined/command]
    remedy: "No rule knows this message, so act on its own words. The lines before it may say more: {journal}"

  - for: [cert-expired, cert-expired/kubelet]
    remedy: >-
      Check the host's date. Then restart {product} on the servers and after that on the agents: a start renews the
      certificates that have expired. If it does not, stop it and run {product} certificate rotate. Copy
      /etc/rancher/{product}/{product}.yaml to your clients again.
    decide: date -u; {product} certificate check

  - for: cert-wrong-san
    remedy: Add {name|that name} to tls-san in {config} on every server, and restart them.

  - for: cert-wrong-ca
    remedy: >-
      The node has certificates of another cluster, or each server has made a CA of its own. Give every further server the
      first one's address as server, and its token. On a node that has joined another cluster, run {uninstall} and
      install it again, which deletes its data.

  - for: [cert-wrong-ca/client, config-missing/client]
    remedy: >-
      On a server, run export KUBECONFIG=/etc/rancher/{product}/{product}.yaml, or copy that file over ~/.kube/config. An
      agent has no such file.

  - for: bootstrap-rejected
    remedy: Give this node the text of {data}/server/token on a server, as token in {config}, and restart {service}.

  - for: [unknown-flag, unknown-flag/flag, unknown-flag/other]
    remedy: >-
      Remove {flag|the flag} from {config}, where it may be under kubelet-arg or another -arg list, and from the command
      line that systemctl cat {unit} shows. An agent does not take a server's flags. Then restart {service}.

  - for: [config-invalid, config-invalid/api-server, config-invalid/feature-gate, config-invalid/etcd]
    remedy: >-
      Correct what the quoted line names in {config} (kubelet-arg, kube-apiserver-arg, etcd-arg), or on the command line
      that systemctl cat {unit} shows, and restart {service}.

  - for: config-invalid/labels
    remedy: Take that label out of node-label in {config}, and set it with {client} label node once the node has joined.

  - for: config-missing
    remedy: Restore {path|the file}, or correct the setting in {config} that names it, and restart {service}.

  - for: [hostname-invalid, hostname-duplicate]
    remedy: >-
      Set node-name in {config} to a name of the node's own, of at most 63 lower-case letters, digits, hyphens and dots.

  - for: hostname-mismatch/certificate
    remedy: Set node-name to {holder} in {config}, and restart {service}.

  - for: [node-address, node-address/not-local, node-address/bind]
    remedy: >-
      Set node-ip, and any bind-address or advertise-address, in {config} to an address that ip addr lists. A public or
      floating one belongs in node-external-ip and tls-san.

  - for: node-address/no-route
    remedy: Add a default route, even through a dummy interface. {product} needs one to choose the node's address.

  - for: [api-unreachable, api-unreachable/refused]
    remedy: >-
      Open the way to {address|the server} in firewalls, routes and the load balancer, and check that {product} runs there.
      Nodes join through port {join_port}, and call the API on 6443.

  - for: api-unreachable/service-address
    remedy: >-
      Let the pod and service ranges through the host's firewall, or turn it off: firewall-cmd --permanent --zone=trusted
      --add-source=10.42.0.0/16, and the same for 10.43.0.0/16. Check that the servers' own addresses can be reached.

  - for: proxy
    remedy: Add the servers' names and addresses to NO_PROXY in {environment}, and restart {service}.

  - for: port-in-use/bind
    remedy: >-
      See who holds it with ss -lntup 'sport = :{port}'. It is often another Kubernetes, a second {product} started by hand,
      or a server and an agent on one host. {product}-killall.sh stops what an earlier run left.

  - for: [image-pull, image-pull/refused, image-pull/no-answer, image-pull/sandbox, image-pull/rate-limit]
    remedy: >-
      Check the host's DNS and its way to the registry of {image|the image}. A mirror or a login goes in {registries}, and
      a proxy in {environment}. With no way out, put this version's image archive in {data}/agent/images. Then restart
      {service}.

  - for: image-pull/untrusted
    remedy: Name the CA of {registry} as tls.ca_file under configs in {registries}, and restart {service}.

  - for: image-pull/plain-http
    remedy: Give {registry} an http:// endpoint under mirrors in {registries}, and restart {service}.

  - for: [runtime-down, runtime-down/no-cri, runtime-down/unanswered, runtime-down/containerd-config, runtime-down/cri-plugin]
    remedy: >-
      {product} runs its own containerd, so read {data}/agent/containerd/containerd.log. Check {registries}, and any
      config.toml.tmpl of yours in {data}/agent/etc/containerd. If {config} names docker or a container-runtime-endpoint,
      start that runtime.
    decide: tail {data}/agent/containerd/containerd.log

  - for: runtime-down/containerd-state
    remedy: Run {product}-killall.sh, move {data}/agent/containerd aside, and start {service}. The images are pulled again.

  - for: [cgroup-driver, cgroup-driver/differ]
    remedy: Set cgroup-driver={driver|systemd} under kubelet-arg in {config}, or stop using Docker as the runtime.

  - for: cgroup-host-setup/v1
    remedy: Boot with systemd.unified_cgroup_hierarchy=1, or add fail-cgroupv1=false to kubelet-arg in {config}.

  - for: dns-resolution/loop
    remedy: Set resolv-conf in {config} to a file with the real nameservers, restart {service}, and delete the CoreDNS pods.

  - for: kernel-setting/connection-table
    remedy: Add conntrack-max-per-core=0 to kube-proxy-arg in {config}, and size that table on the outer host.

  - for: resolv-conf-missing/file
    remedy: Set resolv-conf in {config} to a file that exists, and restart {service}.

  - for: [etcd-membership, etcd-membership/no-quorum, etcd-membership/nothing-to-join]
    remedy: >-
      Start the other servers, and open ports 2379 and 2380 between them. If a majority is gone for good, stop {service}
      on one survivor, run {product} server --cluster-reset, start it, and join the others again with an empty
      {data}/server/db.

  - for: [etcd-membership/change-refused, etcd-membership/list-differs]
    remedy: >-
      Join one server at a time, with ports 2379 and 2380 open between them. Remove a server that is gone, or that failed
      to join, with {client} delete node, which removes its etcd member too.

  - for: [etcd-membership/other-cluster, etcd-membership/bootstrapped, etcd-membership/removed]
    remedy: >-
      If the other servers work, delete this node from the cluster, stop {service}, move {data}/server/db aside, and start
      it with server set to one of them.

  - for: etcd-corrupt
    remedy: >-
      Stop {service}, and keep a copy of {data}/server/db. If other servers work, delete this node from the cluster, and
      join again with that folder empty. On the only one, run {product} server --cluster-reset with
      --cluster-reset-restore-path and a snapshot from {data}/server/db/snapshots.

  - for: etcd-slow
    remedy: Put {data}/server/db on an SSD that nothing else keeps busy. An SD card or a shared disk is too slow for etcd.

  - for: cni-broken/absent
    remedy: >-
      If {config} turns the built-in network plugin off, install one of your own. Otherwise look at the plugin's pods and
      install jobs with {client} -n kube-system get pods -o wide.

  - for: leftover-state
    remedy: If that cluster is not wanted, run {uninstall}. It deletes this node's data and certificates.

  - for: selinux
    remedy: Install container-selinux and {product}-selinux, set selinux to true in {config}, and restart {service}.

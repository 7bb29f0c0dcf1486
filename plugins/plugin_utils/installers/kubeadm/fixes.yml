---
fixes:
  - for: cert-expired
    remedy: >-
      Check the host's date. Then, on each control plane host, run kubeadm certs renew all (kubeadm alpha certs before
      1.20), restart the control plane pods, and copy /etc/kubernetes/admin.conf to ~/.kube/config again. That does not
      renew the kubelet's own certificate, or a CA.
    decide: date -u; kubeadm certs check-expiration

  - for: [cert-expired/kubelet, cert-expired/file, config-missing/kubelet-credential]
    remedy: >-
      kubeadm certs renew does not renew the kubelet's certificate. On a control plane host, run kubeadm kubeconfig user
      --org system:nodes --client-name system:node:{host:lower|NODE_NAME} >kubelet.conf, and see that its server is the
      API's. On the node, move /var/lib/kubelet/pki/kubelet-client* aside, put that file in /etc/kubernetes, and restart
      the kubelet. Then point its client-certificate and client-key at /var/lib/kubelet/pki/kubelet-client-current.pem.
      A node that never finished joining needs kubeadm reset and a new join instead.

  - for: cert-wrong-san
    remedy: >-
      Use a name that the certificate has. Or, on each control plane host, move /etc/kubernetes/pki/apiserver.crt and .key
      aside, run kubeadm init phase certs apiserver with the cluster's config and {name|that name} in apiServer.certSANs,
      and restart the API server.

  - for: cert-wrong-san/etcd
    remedy: >-
      If the host's address has changed, put the old one back. Otherwise move server.* and peer.* out of
      /etc/kubernetes/pki/etcd, run kubeadm init phase certs etcd-server and etcd-peer with {name} in the config's
      serverCertSANs and peerCertSANs, and restart etcd.

  - for: cert-wrong-ca
    remedy: >-
      The host has files from an earlier kubeadm init. On a worker, run kubeadm reset and join again with a new command.
      On a control plane host, leave the CA alone, and write the stale kubeconfig again with kubeadm init phase kubeconfig.

  - for: cert-wrong-ca/client
    remedy: >-
      Run sudo cp /etc/kubernetes/admin.conf ~/.kube/config, and check that KUBECONFIG names no other file. kubeadm reset
      leaves the old one there. If admin.conf fails too, a proxy or load balancer answers in the API's place.

  - for: [bootstrap-rejected, cert-wrong-ca/pinned]
    remedy: >-
      Run kubeadm token create --print-join-command on a control plane host, and join with what it prints. A token lasts
      24 hours, and only in the cluster that made it.
    decide: kubeadm token list  # on a control plane host

  - for: config-missing/client
    remedy: >-
      Run mkdir -p ~/.kube && sudo cp /etc/kubernetes/admin.conf ~/.kube/config && sudo chown $(id -u) ~/.kube/config.
      Only a control plane host has admin.conf, once kubeadm init has written it.

  - for: config-missing
    remedy: >-
      kubeadm init or join writes {path|that file}. If it failed, its own error is the one to look into. If the node has
      worked, restore the file, or write it again with kubeadm init phase certs or kubeconfig. A static pod sees only
      the paths that are mounted into it.

  - for: [unknown-flag, unknown-flag/flag]
    remedy: >-
      Remove {flag|the flag} from /var/lib/kubelet/kubeadm-flags.env, /etc/default/kubelet or /etc/sysconfig/kubelet, and
      run systemctl restart kubelet. If a package update took the kubelet past the cluster's version, go back to that
      version and hold it there.

  - for: config-invalid/api-server
    remedy: >-
      Correct what the quoted line names in /etc/kubernetes/manifests/kube-apiserver.yaml, and under apiServer in the
      kubeadm-config ConfigMap, or the next upgrade undoes it. A file also needs an entry in extraVolumes.

  - for: config-invalid/etcd-peers
    remedy: >-
      In /etc/kubernetes/manifests/etcd.yaml, make this member's entry in --initial-cluster agree with --name and
      --initial-advertise-peer-urls. kubeadm takes that address from --apiserver-advertise-address.

  - for: hostname-mismatch/certificate
    remedy: >-
      Run hostnamectl set-hostname {holder}, and restart the kubelet. To keep the new name on a worker, run kubeadm reset
      and join again, and then kubectl delete node {holder}.

  - for: hostname-invalid
    remedy: >-
      Rename the host to at most 63 lower-case letters, digits, hyphens and dots, with hostnamectl set-hostname. Or give
      kubeadm such a name as --node-name.

  - for: leftover-state
    remedy: If that cluster is not wanted, run kubeadm reset on this host. It deletes the host's etcd data and certificates.

  - for: port-in-use/checked
    remedy: >-
      See who holds it with ss -lntup 'sport = :{port}'. If it is the kubelet, etcd or a kube- program from an earlier try
      that you do not want, run kubeadm reset. If it is another Kubernetes, such as MicroK8s, stop that.

  - for: node-address/not-local
    remedy: >-
      Set --node-ip to an address that ip addr lists, in /etc/default/kubelet, /etc/sysconfig/kubelet or
      /var/lib/kubelet/kubeadm-flags.env, and restart the kubelet.

  - for: node-address/no-route
    remedy: >-
      Give {host|the host} a default route, or pass its own address as --apiserver-advertise-address
      (localAPIEndpoint.advertiseAddress).

  - for: node-address/bind
    remedy: >-
      Give --apiserver-advertise-address an address that ip addr lists, and a public or floating one as
      --control-plane-endpoint. If the host's address has changed since kubeadm init, give it {address} again.

  - for: proxy
    remedy: >-
      Export NO_PROXY with the API's address, the hosts' addresses, the pod and service ranges, .svc and .cluster.local
      before you run kubeadm, which copies it into the control plane's manifests. Set the same in the units of the
      kubelet and the runtime.

  - for: image-pull
    remedy: >-
      Run kubeadm config images pull to see why. Check the registry's name, DNS, proxy and CA, or name a mirror as
      --image-repository.

  - for: image-pull/refused
    remedy: >-
      Compare kubeadm config images list with what the registry has, and correct --image-repository or
      --kubernetes-version, or the manifest that names {image|the image}. k8s.gcr.io gets no new images: use
      registry.k8s.io.

  - for: image-pull/no-answer
    remedy: >-
      Check the host's DNS and route with curl https://{registry:text}/v2/. Behind a proxy, the runtime's own unit needs
      HTTPS_PROXY: the shell's does not count. Where {registry} cannot be reached, give kubeadm a mirror as
      --image-repository, and set the runtime's sandbox image to that mirror too.

  - for: cni-broken/pod-range
    remedy: >-
      Give kubeadm init the plugin's own range as --pod-network-cidr (Flannel's is 10.244.0.0/16). If the cluster has
      another range already, set Network in the ConfigMap kube-flannel-cfg to that, and delete the Flannel pods.

  - for: cni-broken/flannel
    remedy: >-
      Read the log of this node's Flannel pod. Most often kubeadm init was not given --pod-network-cidr=10.244.0.0/16, or
      br_netfilter is not loaded. If you no longer use Flannel, remove its file from /etc/cni/net.d.

  - for: cni-broken/absent
    remedy: >-
      kubeadm installs no network plugin: apply one, such as Calico, Cilium or Flannel. If you have, look at its pod on
      this node with kubectl get pods --all-namespaces -o wide. If /etc/cni/net.d has its file already, restart the runtime.

  - for: etcd-membership/stale
    remedy: >-
      If {address} is a host that was reset or removed, it is still a member. In a working host's etcd pod (kubectl -n
      kube-system exec), with the certificates in /etc/kubernetes/pki/etcd, run etcdctl member list, and etcdctl member
      remove with its id. Then join again. If it should run, start it and open ports 2379 and 2380.

  - for: node-address/shared
    remedy: >-
      Give each host an address of its own, as --apiserver-advertise-address and the kubelet's --node-ip,
      or move the default route to the network that the hosts share.

  - for: cert-expired/cluster
    remedy: >-
      Keep a copy of /etc/kubernetes. On each control plane host: (1) run kubeadm certs renew all (kubeadm alpha certs
      before 1.20), which covers etcd's too, and needs no API. (2) Move the files out of /etc/kubernetes/manifests for a
      minute, and back, to restart the pods. (3) Copy admin.conf to ~/.kube/config. Then (4) give each kubelet whose own
      certificate has expired a new kubelet.conf, from kubeadm kubeconfig user. kubeadm cannot renew a CA: if {path} is
      one, it has to be signed again with its own key first.

  - for: cert-expired/soon
    remedy: Run kubeadm certs renew all on each control plane host and restart its pods, or upgrade, which renews them too.

  - for: version-mismatch/half-upgraded
    remedy: Install kubeadm {new} on this host, and run kubeadm upgrade node. Then upgrade its kubelet.

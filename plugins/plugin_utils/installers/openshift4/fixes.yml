---
fixes:
  - for: [bootstrap-rejected, cert-expired/kubelet, cert-wrong-ca]
    remedy: >-
      The node has the bootstrap kubeconfig of another or an older cluster. Check that openshift_kubeconfig_path is this
      cluster's, and run playbooks/scaleup.yml on a freshly installed host.

  - for: api-unreachable
    remedy: >-
      Open ports 6443 and 22623 from this host to the cluster's api-int load balancer, and check that the name resolves
      to it.

  - for: [image-pull, image-pull/refused, image-pull/no-answer]
    remedy: >-
      Run podman pull --authfile /var/lib/kubelet/config.json {image|IMAGE} on the host to see why. The playbook gives it
      the cluster's own pull secret, proxy and mirrors, so correct those in the cluster.

  - for: [unknown-flag, unknown-flag/flag, version-mismatch, runtime-down/crio-config]
    remedy: >-
      The cluster writes this host's configs for its own release. Enable only that release's repositories, use the
      openshift-ansible of that release, and update openshift-hyperkube and cri-o from them.

  - for: proxy
    remedy: Add the address to noProxy with oc edit proxy/cluster. The playbook and the node take it from there.

  - for: cni-broken/absent
    remedy: >-
      See why this node's pods in openshift-multus, and in openshift-sdn or openshift-ovn-kubernetes, do not run, with
      oc get pods --all-namespaces -o wide. Check that the node's requests in oc get csr are approved.

---
fixes:
  - for: clock-skew
    remedy: >-
      Set the time on every host: systemctl enable --now chronyd && chronyc makestep 1 3. openshift_clock_enabled=true has
      the installer turn NTP on.

  - for: cert-expired
    remedy: >-
      Check the host's date. Then run playbooks/redeploy-certificates.yml, or for etcd's alone
      playbooks/openshift-etcd/redeploy-certificates.yml, with -e openshift_certificate_expiry_fail_on_warn=false. From
      3.10 neither renews a node's own certificate.

  - for: [cert-expired/kubelet, cert-expired/file]
    remedy: >-
      Copy a master's /etc/origin/master/bootstrap.kubeconfig to /etc/origin/node/ (on a master, admin.kubeconfig under
      that name). Move /etc/origin/node/certificates and node.kubeconfig aside, restart the node, and approve its two
      requests with oc adm certificate approve.

  - for: cert-wrong-san
    remedy: >-
      Use a name that the certificate has. Or set openshift_master_cluster_hostname or
      openshift_master_cluster_public_hostname to {name|that name}, and run playbooks/redeploy-certificates.yml. A named
      certificate has to be for the public name alone.

  - for: cert-wrong-san/etcd
    remedy: >-
      If the host's name or address has changed, put the old one back. Otherwise run
      playbooks/openshift-etcd/redeploy-certificates.yml.

  - for: cert-wrong-ca
    remedy: >-
      The host has files from an earlier install or CA. On a node, copy a master's
      /etc/origin/master/bootstrap.kubeconfig to /etc/origin/node/, move node.kubeconfig and certificates/ aside, and
      restart it. If nothing on the cluster is wanted, run playbooks/adhoc/uninstall.yml first. Leave a working master's
      CA files alone.

  - for: [cert-wrong-ca/client, config-missing/client]
    remedy: On a master, copy /etc/origin/master/admin.kubeconfig over ~/.kube/config, root's too.

  - for: bootstrap-rejected
    remedy: Copy a master's /etc/origin/master/bootstrap.kubeconfig to /etc/origin/node/, and restart the node.
    decide: KUBECONFIG=/etc/origin/node/bootstrap.kubeconfig oc whoami

  - for: csr-pending/waiting
    remedy: >-
      Find the node's own request with oc get csr, and approve it with oc adm certificate approve. openshift-ansible
      before 3.10.0-0.21.0 approves only after this start, so there use a later tag. Longer timeouts cannot help.

  - for: [unknown-flag, unknown-flag/flag]
    remedy: >-
      Remove {flag|the flag} from kubeletArguments in /etc/origin/node/node-config.yaml, and restart the node. From 3.10
      that file is written again from the node group's ConfigMap in the project openshift-node, so correct that and
      openshift_node_groups too. Before 3.10 the variable is openshift_node_kubelet_args.

  - for: version-mismatch
    remedy: >-
      Use the installer, packages and images of one release: check out the matching release branch, and set
      openshift_release, openshift_pkg_version and openshift_image_tag to it.
    decide: rpm -qa 'origin*' 'atomic-openshift*' 'openshift-ansible*'; ansible --version

  - for: config-missing
    decide: ls -l /etc/origin/node /etc/origin/master

  - for: config-invalid
    remedy: >-
      Correct what the quoted line names, in the inventory too, and restart the service. From 3.10 a node's config is
      written again from its group's ConfigMap in the project openshift-node, so correct it there.

  - for: hostname-mismatch/listed
    remedy: >-
      Use openshift-ansible 3.10.58-1 or later, which asks for the kubelet's own name. Or, on a host that has not
      registered, run hostnamectl set-hostname {wanted}. One that has would have to be installed anew.

  - for: hostname-mismatch/certificate
    remedy: >-
      Run hostnamectl set-hostname {holder}, and restart the node. To keep the new name, move
      {path|/etc/origin/node/certificates} and node.kubeconfig aside, restart the node, and approve its new request.

  - for: resolv-conf-missing
    decide: ls -l /etc/origin/node/resolv.conf

  - for: proxy
    remedy: >-
      Add the API's name, the hosts' names and addresses, and the service network to openshift_no_proxy, and take the
      proxy out of /etc/environment or give it the same NO_PROXY.
    decide: env | grep -i _proxy; grep -i _proxy /etc/environment /etc/sysconfig/*node /etc/origin/master/master.env

  - for: api-unreachable
    remedy: >-
      Open the way to {address|the API} in firewalls, routes and the load balancer. Check that
      openshift_master_cluster_hostname resolves to the masters or their balancer, and that master-logs api api shows
      the API running.

  - for: [node-address, node-address/not-local]
    remedy: >-
      Set nodeIP in the node's config (openshift_ip before 3.10) to an address that ip addr lists on the host. A floating
      address belongs in openshift_public_ip.

  - for: node-address/bind
    remedy: >-
      If the host's address has changed, give it {address} again. Otherwise make the host's name resolve to an address
      that ip addr lists, remove /etc/ansible/facts.d/openshift.fact, and correct /etc/etcd/etcd.conf.

  - for: [cgroup-driver, cgroup-driver/differ]
    remedy: >-
      The node uses systemd, as does RHEL's own docker package. Use that package in place of Docker CE, or give Docker
      --exec-opt native.cgroupdriver=systemd. Take any cgroup-driver out of kubeletArguments, and restart both.
    decide: docker info | grep -i cgroup; grep -A1 cgroup-driver /etc/origin/node/node-config.yaml

  - for: [image-pull, image-pull/refused]
    remedy: >-
      Run docker pull {image|IMAGE} on the host to see why. Correct oreg_url and openshift_image_tag, or give the
      registry's login as oreg_auth_user and oreg_auth_password.

  - for: [image-pull/no-answer, image-pull/rate-limit]
    remedy: >-
      Check the host's DNS and its way to the registry. Behind a proxy, set openshift_http_proxy and
      openshift_https_proxy, which playbooks/prerequisites.yml gives to Docker. With no way out, point oreg_url at a
      mirror.

  - for: image-pull/plain-http
    remedy: Add {registry} to openshift_docker_insecure_registries, and run playbooks/prerequisites.yml.

  - for: runtime-down/docker-option
    remedy: >-
      Remove {flag} from /etc/sysconfig/docker and from openshift_docker_options, and run systemctl restart docker. If
      the installer put it there, use RHEL's own docker package, of the version that this release asks for.

  - for: runtime-down/docker-storage
    remedy: >-
      Correct /etc/sysconfig/docker-storage-setup, and run docker-storage-setup. overlay2 needs ext4, or XFS with
      ftype=1. After a change of driver, move /var/lib/docker aside, which loses its images and containers.

  - for: cni-broken/absent
    remedy: >-
      The SDN pod writes /etc/cni/net.d/80-openshift-network.conf. See why it does not run on this node with
      oc -n openshift-sdn get pods -o wide, and its log. With openshift_use_openshift_sdn=false, install your own plugin.

  - for: leftover-state
    remedy: If that cluster is not wanted, run playbooks/adhoc/uninstall.yml. It deletes etcd's data and the certificates.

  - for: package-unavailable/centos-retired
    remedy: >-
      Point baseurl= at vault.centos.org in /etc/yum.repos.d/CentOS-*.repo, and comment out mirrorlist=. The installer
      writes its own Origin repository with mirror.centos.org: set openshift_enable_origin_repo=false, and give the
      vault's in openshift_additional_repos.

  - for: cloud-config/variables
    remedy: Set {missing:text}, or openshift_cloudprovider_openstack_conf_file.

  - for: [cloud-config/cluster-tag, cloud-config/cluster-tag-warning]
    remedy: Tag the instances with kubernetes.io/cluster/CLUSTER_ID=owned, and set openshift_clusterid.

  - for: undetermined/control-plane
    remedy: >-
      On {host:text|the master}, explain the output of master-logs api api and master-logs etcd etcd, together with
      journalctl -u {unit} -n 5000 --no-pager. Before 3.10 the API's log is journalctl -u '*-master*'.

  - for: node-address/shared
    remedy: >-
      Give each host an address of its own, as nodeIP (openshift_ip before 3.10),
      or move the default route to the network that the hosts share.

  - for: cert-expired/cluster
    remedy: >-
      Keep a copy of /etc/origin and /etc/etcd, and give each playbook -e openshift_certificate_expiry_fail_on_warn=false.
      (1) If {path} is a CA, run playbooks/openshift-etcd/redeploy-ca.yml or
      playbooks/openshift-master/redeploy-openshift-ca.yml. (2) Run playbooks/redeploy-certificates.yml, which renews
      etcd's and then the masters', and restarts both. (3) From 3.10, give each node whose own certificate has expired
      the new bootstrap.kubeconfig, move its certificates/ and node.kubeconfig aside, restart it, and approve its requests.

  - for: cert-expired/soon
    remedy: Run playbooks/redeploy-certificates.yml before then. For a CA, run its redeploy playbook first.

  - for: version-mismatch/half-upgraded
    remedy: Mend what stopped the upgrade, and run the same upgrade playbook again, for {new}.

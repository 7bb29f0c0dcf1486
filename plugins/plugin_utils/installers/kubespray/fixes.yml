---
# Kubespray writes the hosts' files anew at each run, so a fix names its variables.
fixes:
  - for: clock-skew
    remedy: "Set the time on every host, or set ntp_enabled: true and ntp_force_sync_immediately: true."

  - for: cert-expired
    remedy: >-
      Check the host's date. Then run /usr/local/bin/k8s-certs-renew.sh on each control plane host, and set
      auto_renew_certificates: true. That does not renew the kubelet's own certificate, or those of etcd as a service.
    decide: date -u; /usr/local/bin/kubeadm certs check-expiration

  - for: [cert-expired/kubelet, cert-expired/file, config-missing/kubelet-credential]
    remedy: >-
      Renewing the control plane's certificates does not renew the kubelet's. On a worker, move
      /etc/kubernetes/kubelet.conf and /var/lib/kubelet/pki aside, and run cluster.yml, which joins it again. On a control
      plane host, write a new kubelet.conf with kubeadm kubeconfig user --org system:nodes
      --client-name system:node:{host:lower|NODE_NAME}.

  - for: [cert-wrong-san, cert-wrong-san/kubeadm-existing]
    remedy: >-
      Add {name|that name} to supplementary_addresses_in_ssl_keys, and run cluster.yml, which issues the API's
      certificate again. If it is a host's own address, check that host's ip and access_ip.

  - for: cert-wrong-san/etcd
    remedy: >-
      Check the host's ip and access_ip. If {name} is right, add it to etcd_cert_alt_ips or etcd_cert_alt_names, and run
      cluster.yml with force_etcd_cert_refresh: true.

  - for: cert-wrong-ca
    remedy: >-
      The host has certificates of an earlier cluster, in /etc/kubernetes/ssl or /etc/ssl/etcd/ssl. If the cluster is new
      and holds nothing, run reset.yml on all hosts, which deletes etcd's data. Otherwise take that one host out with
      remove-node.yml, and add it again.

  - for: [bootstrap-rejected, cert-wrong-ca/pinned]
    remedy: >-
      Run the playbook again, so that it makes a new token on the first host of kube_control_plane. That host has to be
      a working member of this cluster, and inside any --limit.

  - for: [cert-wrong-ca/client, config-missing/client]
    remedy: >-
      Copy /etc/kubernetes/admin.conf from a control plane host to ~/.kube/config, or set kubeconfig_localhost: true and
      use artifacts/admin.conf. If that host has none, kubeadm init did not get that far there.

  - for: csr-pending/no-serving-certificate
    remedy: >-
      With kubelet_rotate_server_certificates, each kubelet's request has to be approved. Look at kubectl get csr, and at
      the kubelet-csr-approver pod, which refuses names that do not resolve.

  - for: [unknown-flag, unknown-flag/flag]
    remedy: >-
      Remove {flag|the flag} from kubelet_custom_flags. If you did not set it, kube_version is not one that this
      Kubespray release supports: use the release's own.

  - for: unknown-flag/other
    remedy: >-
      Remove {flag} from the variable that adds it, such as kube_kubeadm_apiserver_extra_args. If you did not set it, a
      *_version variable names a version that this Kubespray release does not support.

  - for: config-invalid
    remedy: >-
      Correct the variable behind what the quoted line names (the kubelet's own are kubelet_config_extra_args and
      kubelet_custom_flags). An edit on the host lasts only until the next run.

  - for: [config-invalid/feature-gate, config-invalid/kubeadm-feature-gate]
    remedy: Remove {gate} from kube_feature_gates, kubeadm_feature_gates and each component's *_feature_gates.

  - for: config-invalid/labels
    remedy: Take that label out of kubelet_custom_flags, and give it in node_labels, which is applied after the join.

  - for: config-invalid/api-server
    remedy: >-
      Correct what the quoted line names in kube_kubeadm_apiserver_extra_args, or in the variable that sets it. A file
      also needs an entry in apiserver_extra_volumes.

  - for: config-invalid/etcd-peers
    remedy: >-
      Check ip, access_ip and etcd_member_name of every etcd host in the inventory: Kubespray makes both flags from
      them. Each host needs an address of its own. Leave access_ip out unless the hosts reach each other through NAT.

  - for: config-invalid/etcd
    remedy: Correct the variable behind the setting that the quoted line names, such as etcd_extra_vars or the host's ip.

  - for: [config-invalid/kubeadm-field, config-invalid/kubeadm-address, config-invalid/kubeadm-documents]
    remedy: >-
      Kubespray writes /etc/kubernetes/kubeadm-config.yaml from the inventory. Find the value that the quoted line names
      in that file, and correct the variable that gives it, such as kube_pods_subnet, kube_service_addresses,
      supplementary_addresses_in_ssl_keys or loadbalancer_apiserver.

  - for: [node-address, node-address/not-local, node-address/bind, node-address/no-route, node-address/kubeadm-no-route]
    remedy: >-
      In the inventory, set ip for {host:text|this host} to an address that ip addr lists on it. A public or floating
      address belongs in ansible_host, or in access_ip if the other hosts have to use it.

  - for: [hostname-invalid, hostname-duplicate]
    remedy: >-
      Give the host a name of its own in the inventory, of at most 63 lower-case letters, digits, hyphens and dots.
      Kubespray names the node after it, unless kube_override_hostname is set.

  - for: hostname-mismatch/certificate
    remedy: >-
      Call the host {holder} in the inventory again, or set its kube_override_hostname to that. To rename it, take it out
      with remove-node.yml under the old name, and add it under the new.

  - for: swap
    remedy: >-
      Run swapoff -a, and turn off what brings it back: its line in /etc/fstab, or the unit that systemctl --type swap
      lists. To keep swap, set kubelet_fail_swap_on: false.

  - for: [cgroup-driver, cgroup-driver/differ]
    remedy: >-
      Leave kubelet_cgroup_driver unset, so that it follows the runtime's: containerd_use_systemd_cgroup,
      docker_cgroup_driver or crio_cgroup_manager. Remove any runtime config that Kubespray did not write.

  - for: cgroup-host-setup/v1
    remedy: "Boot with systemd.unified_cgroup_hierarchy=1, or set kubelet_fail_cgroup_v1: false."

  - for: kernel-setting/protected
    remedy: "Add {setting} with the value {value} to additional_sysctl, or set kubelet_protect_kernel_defaults: false."

  - for: resource-limit/inotify-instances
    remedy: Run sysctl -w fs.inotify.max_user_instances=8192, and add that setting to additional_sysctl.

  - for: resource-limit/inotify-watches
    remedy: Run sysctl -w fs.inotify.max_user_watches=1048576, and add that setting to additional_sysctl.

  - for: dns-resolution
    remedy: >-
      Add a DNS record for {name|the name}, or correct the name. If the host could resolve it before the run, Kubespray
      has pointed /etc/resolv.conf at a cluster DNS that is not up: set upstream_dns_servers, or resolvconf_mode: none.

  - for: resolv-conf-missing/file
    remedy: >-
      Run systemctl enable --now systemd-resolved, if {path} is its file. Or pass -e kube_resolv_conf=/etc/resolv.conf,
      which some distributions' defaults override if it is only in the inventory.

  - for: proxy
    remedy: >-
      Set http_proxy and https_proxy in group_vars/all/all.yml, and add to additional_no_proxy what is still missing.
      Leave no_proxy unset, because it replaces the list of the cluster's addresses that Kubespray makes.

  - for: [api-unreachable, api-unreachable/discovery, api-unreachable/refused]
    remedy: >-
      Open port 6443 on the control plane hosts, since Kubespray does not manage firewalls, and check their ip and
      access_ip. With loadbalancer_apiserver, that balancer has to work first. At localhost, a worker goes through its
      own nginx-proxy pod, whose log says why it fails.

  - for: etcd-unreachable
    remedy: >-
      Read journalctl -u etcd on each etcd host. Kubespray does not manage firewalls, so open ports 2379 and 2380
      between those hosts, and check that each one's ip and access_ip are addresses that the others reach.

  - for: [etcd-membership, etcd-membership/list-differs, etcd-membership/stale, etcd-membership/change-refused]
    remedy: >-
      Compare etcdctl.sh member list, on a working etcd host, with the inventory's etcd group. Take out a host that is
      gone with remove-node.yml and -e reset_nodes=false -e allow_ungraceful_removal=true, or with etcdctl.sh member
      remove.

  - for: [etcd-membership/other-cluster, etcd-membership/bootstrapped, etcd-membership/removed]
    remedy: >-
      If the cluster is new and holds nothing, run reset.yml on all hosts, which deletes etcd's data. Otherwise take
      this host out with remove-node.yml, and add it again with cluster.yml and then upgrade-cluster.yml, each with
      --limit=etcd,kube_control_plane -e ignore_assert_errors=yes.

  - for: [etcd-membership/no-quorum, etcd-membership/nothing-to-join]
    remedy: >-
      Start etcd on the other hosts, open port 2380 between them, and check their ip and access_ip. If a majority is gone
      for good, list those hosts in broken_etcd and broken_kube_control_plane, put the survivors first in their groups,
      and run recover-control-plane.yml --limit etcd,kube_control_plane -e etcd_retries=10.

  - for: etcd-corrupt
    remedy: >-
      Keep a copy of /var/lib/etcd. List the host in broken_etcd, put the healthy ones first in their groups, and run
      recover-control-plane.yml --limit etcd,kube_control_plane -e etcd_retries=10. If no member is healthy, add
      -e etcd_snapshot=FILE. Kubespray's own backups are in /var/backups.

  - for: etcd-slow
    remedy: >-
      Put etcd_data_dir on an SSD that nothing else keeps busy. Over a slow network, raise etcd_heartbeat_interval and
      etcd_election_timeout.

  - for: [image-pull, image-pull/refused]
    remedy: >-
      Pull {image|the image} by hand on the host to see why. Correct the variable that names it (kube_image_repo, another
      *_image_repo, or a *_version), or give the registry's login in containerd_registry_auth.

  - for: [image-pull/no-answer, image-pull/sandbox, image-pull/rate-limit]
    remedy: >-
      Set http_proxy and https_proxy in group_vars/all/all.yml, or point kube_image_repo, docker_image_repo and
      quay_image_repo at a mirror that the hosts reach. If names do not resolve, set upstream_dns_servers.

  - for: image-pull/plain-http
    remedy: >-
      Give {registry} an http:// host in containerd_registries_mirrors, or list it in docker_insecure_registries or
      crio_insecure_registries.

  - for: [runtime-down/no-cri, runtime-down/unanswered, runtime-down/no-endpoint]
    remedy: >-
      Check that container_manager names the runtime that the host runs, and read that runtime's journal. Remove a Docker
      or containerd package that Kubespray did not install, because its config turns the CRI off.

  - for: [runtime-down/containerd-config, runtime-down/cri-plugin]
    remedy: >-
      Kubespray writes /etc/containerd/config.toml, so correct the containerd_ variable behind what the quoted line
      names, such as containerd_extra_args or containerd_registries_mirrors.

  - for: [runtime-down/docker-option, runtime-down/docker-config]
    remedy: >-
      Kubespray gives Docker its settings as flags. Correct docker_options, and take out of /etc/docker/daemon.json what
      is invalid or also a flag.

  - for: [cni-broken/pod-range, cni-broken/no-range-left]
    remedy: >-
      Check that kube_pods_subnet has a block of kube_network_node_prefix for every node. Neither can be changed on a
      running cluster.

  - for: cni-broken/interface
    remedy: Set flannel_interface to an interface that every node has.

  - for: cni-broken/calico-peers
    remedy: Open TCP port 179 between the nodes, and check calico_ip_auto_method and each host's ip.

  - for: cni-broken/absent
    remedy: >-
      Look at the pod of kube_network_plugin on this node, with kubectl get pods --all-namespaces -o wide. If there is
      none, the playbook stopped before it installed the plugin, or the variable is cni, which installs none.

  - for: [leftover-state, leftover-state/kubeadm-files, leftover-state/kubeadm-kubeconfig,
          leftover-state/kubeadm-kubelet-credential, leftover-state/kubeadm-etcd-data]
    remedy: >-
      Kubespray retries kubeadm, so this is often the second try, and the first one's reason is in journalctl -u kubelet.
      If the cluster is new and holds nothing, run reset.yml, which deletes its etcd data, and then cluster.yml.

  - for: host-unreachable
    remedy: >-
      Check the host's address, SSH key and sudo rights with ansible {host} -m ping. To take out a node that is gone for
      good, run remove-node.yml with -e reset_nodes=false -e allow_ungraceful_removal=true.

  - for: host-unreachable/no-answer
    remedy: >-
      Check that the host is up, that {address} is its ansible_host, and that port {port} is open to the controller. To
      take out a node that is gone for good, run remove-node.yml with -e reset_nodes=false
      -e allow_ungraceful_removal=true.

  - for: download-failed/unreachable
    remedy: >-
      Try curl -fLO {url|URL} on {host:text|the host}. If it has no way out, set http_proxy and https_proxy in
      group_vars/all/all.yml, or point github_url, dl_k8s_io_url or the *_download_url variables at a mirror.
      download_run_once with download_localhost fetches on the controller instead.

  - for: download-failed/refused
    remedy: >-
      Check the URL with curl -I {url|URL}. With 404, set the component's *_version to one that exists for this
      architecture, or add the file to your mirror (files_repo). With 401, 403 or 407, the mirror or http_proxy refuses
      this host.

  - for: download-failed/untrusted
    remedy: >-
      Update the host's ca-certificates and check its clock. If a proxy or your mirror signs the connection, add that CA
      to the host's trust store. download_validate_certs: false skips the check, and the checksum is still tested.

  - for: drain-blocked/budget
    remedy: >-
      Run kubectl get pdb --all-namespaces, and add a replica or relax the budget that allows 0 disruptions. In
      an upgrade, drain_fallback_enabled: true deletes the pods whatever their budget.

  - for: drain-blocked/stuck
    remedy: >-
      Describe the pods that are still on the node, or raise drain_timeout. To remove a node that is down, pass
      -e reset_nodes=false -e allow_ungraceful_removal=true.

  - for: facts-missing/undefined
    remedy: >-
      Run playbooks/facts.yml (facts.yml before 2.22) with no --limit and every host reachable, and then this playbook
      again.

  - for: [host-undersized/kubeadm-cpus, host-undersized/kubeadm-memory]
    remedy: >-
      Give {host:text|the host} at least 2 CPUs and 2 GB of memory. For a trial only, list NumCPU and Mem in
      kubeadm_ignore_preflight_errors.

  - for: [version-mismatch/kubeadm-upgrade-step, version-mismatch/kubeadm-too-new, version-mismatch/kubeadm-upgrade-itself]
    remedy: >-
      Run upgrade-cluster.yml from each Kubespray release in turn, so that kube_version rises one minor version at a time.

  - for: undetermined/censored
    remedy: >-
      The task hides its result. Run the playbook again with -e unsafe_show_logs=true to see it. The output may then hold
      secrets.

  - for: node-address/shared
    remedy: >-
      Set ip for each host in the inventory,
      or move the default route to the network that the hosts share.

  - for: dns-resolution/loop
    remedy: Set upstream_dns_servers to the real nameservers, so that CoreDNS does not forward to the host's own resolver.

  - for: [platform-unsupported/kubeadm-kernel, kernel-setting/kubeadm-no-config, version-mismatch/kubeadm-docker]
    remedy: >-
      Give {host:text|the host} what the quoted line asks for. To go on without it, list SystemVerification in
      kubeadm_ignore_preflight_errors.

  - for: version-mismatch/kubeadm-coredns
    remedy: >-
      Kubespray manages CoreDNS itself, so list CoreDNSUnsupportedPlugins and CoreDNSMigration in
      kubeadm_ignore_preflight_errors.

  - for: [version-mismatch/kubeadm-kubelet-newer, version-mismatch/kubeadm-kubelet-older,
          version-mismatch/kubeadm-kubelet-config, version-mismatch/kubeadm-new-config]
    remedy: >-
      Set kube_version to what kubectl version shows for the cluster, and use the Kubespray release that installed it.
      Only upgrade-cluster.yml changes the version.

  - for: config-missing/before-kubeadm
    remedy: >-
      Kubespray starts the kubelet long before it runs kubeadm. Explain the playbook's output instead: the task that
      stopped it is the one to look into.

  - for: config-missing/kubeadm-external-ca
    remedy: >-
      With kube_external_ca_mode, put the file that the quoted line names in /etc/kubernetes/ssl. Otherwise ca.crt there
      is left from a join: take this host out with remove-node.yml, and add it again.

  - for: [config-missing/kubeadm-shared-certificates, config-invalid/kubeadm-certificate-key]
    remedy: >-
      Run cluster.yml, not scale.yml, with a working host first in kube_control_plane and inside any --limit. It uploads
      the certificates again.

  - for: bootstrap-rejected/kubeadm-cluster-info
    remedy: >-
      With remove_anonymous_access or kube_api_anonymous_auth: false, set kubeadm_use_file_discovery: true. Otherwise
      kubeadm init did not finish on the first control plane host: look there.

  - for: cert-expired/cluster
    remedy: >-
      Keep a copy of /etc/kubernetes and /etc/ssl/etcd. (1) If {path} is etcd's, run cluster.yml --tags etcd with
      force_etcd_cert_refresh: true. (2) On each control plane host, run /usr/local/bin/k8s-certs-renew.sh, which renews
      the rest, restarts the pods and updates root's kubeconfig. (3) Give each kubelet whose own certificate has expired
      a new kubelet.conf, from kubeadm kubeconfig user. (4) Set auto_renew_certificates: true. None of these renews a CA.

  - for: cert-expired/soon
    remedy: "Set auto_renew_certificates: true, or run upgrade-cluster.yml before then. Neither renews a CA."

  - for: version-mismatch/half-upgraded
    remedy: Mend what stopped the upgrade, and run upgrade-cluster.yml again with the kube_version that gives {new}.

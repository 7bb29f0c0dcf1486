---
name: kubespray
built_on: kubeadm
node_units: [kubelet]
programs: [kubeadm, containerd, crio, docker, dockerd, cri-dockerd, etcd, etcd-events]
control_plane_pods: [kube-apiserver-, kube-controller-manager-, kube-scheduler-, etcd-, nginx-proxy-, haproxy-, kube-vip-]
namespaces: [kube-system/, kube-flannel/, calico-, tigera-]
terms:
  kubelet_config: kubelet_config_extra_args
  etcd_log: journalctl -u etcd (crictl logs, with etcd_deployment_type kubeadm)

words: [kubespray, Kubespray, /etc/kubernetes/ssl/, /etc/ssl/etcd/, /etc/kubernetes/kubelet-config.yaml, /etc/etcd.env,
        /etc/kubernetes/kubelet.env, /tmp/releases/, lb-apiserver.kubernetes.local, kubeadm-client.conf,
        kube_control_plane, k8s_cluster, nginx-proxy-]
from: Kubespray 2.19 and 2.31
match:
  - pattern: '(TASK|HANDLER) \[(kubernetes_sigs\.kubespray\.)?(kubernetes(-apps)?|container-engine|network_plugin|upgrade|remove.node)/[\w/-]+ :'
    example: 'TASK [kubernetes/preinstall : Stop if memory is too small for nodes] ****'
  - pattern: '(TASK|HANDLER) \[(kubespray.defaults|bootstrap.os|validate_inventory|system_packages|network_facts|etcdctl_etcdutl) :'
    example: 'TASK [bootstrap_os : Fetch /etc/os-release] ****'
  - pattern: '(TASK|HANDLER) \[(etcd|download|reset|adduser|kubernetes-apps) : [\w -]+ \| '
    example: 'TASK [etcd : Configure | Wait for etcd cluster to be healthy] ****'
    not: 'TASK [etcd : Install etcd] ****'
  - pattern: '(retry|task path|playbook|error appears to be in).*kubespray[\w.-]*/'
    example: 'task path: /src/kubespray/roles/etcd/tasks/configure.yml:12'
  - pattern: 'PLAY \[(Prepare for etcd install|Bootstrap hosts for Ansible|Install bastion ssh config|k8s.cluster|kube.control.plane)'
    example: PLAY [Prepare for etcd install] ****
  - pattern: Kubernetes Kubelet Server
    example: 'systemd[1]: Started Kubernetes Kubelet Server.'

before_resuming:
  - tasks: [Initialize first control plane, Initialize first master, Joining control plane node, Join to cluster]
    say: >-
      kubeadm did not finish on {hosts:text|that host}, and the next run would skip it or stop at its files. After the fix,
      run kubeadm reset -f --skip-phases=remove-etcd-member there. Leave that option out only with etcd_deployment_type
      kubeadm, because without it the reset deletes /var/lib/etcd.

variants:
  - name: upgrade
    playbooks: [upgrade-cluster.yml, upgrade_cluster.yml]
    plays: [Prepare nodes for upgrade, Upgrade container engine, Handle upgrades to, Upgrade calico and,
            Finally handle worker upgrades]
    words: [upgrade/pre-upgrade, upgrade/post-upgrade]
    resume: upgrade-cluster.yml
    say: >-
      Resume with upgrade-cluster.yml, and the same kube_version. A node that the failed run left cordoned stays so: run
      kubectl uncordon for it afterwards.

  - name: scale-up
    playbooks: scale.yml
    plays: [Target only workers, Bootstrap any new workers, Upload control plane certs]
    resume: scale.yml
    say: Resume with scale.yml. With --limit, run playbooks/facts.yml without the limit first.

  - name: remove-node
    playbooks: [remove-node.yml, remove_node.yml]
    plays: [Validate nodes for removal, Confirm node removal, Reset node, Post node removal]
    words: [remove-node/, remove_node/]
    resume: remove-node.yml
    say: >-
      Resume with remove-node.yml. For a host that is gone for good, add -e reset_nodes=false
      -e allow_ungraceful_removal=true.

  - name: reset
    playbooks: reset.yml
    plays: Reset cluster
    words: 'reset : '
    resume: reset.yml
    say: Resume with reset.yml, if that is the playbook that stopped.

  - name: recovery
    playbooks: [recover-control-plane.yml, recover_control_plane.yml]
    words: recover_control_plane/
    resume: recover-control-plane.yml
    say: Resume with recover-control-plane.yml.

  - name: upgrade-by-either
    from: kubeadm 1.17 and 1.34
    match:
      - pattern: '\[upgrade(/\w+)?\] [a-z]|Kubeadm \| Upgrade (first|other)'
        example: '[upgrade/config] Making sure the configuration is correct:'
    say: This was an upgrade. Resume by running the same playbook again, with the same kube_version.

  - name: install
    is_install: true
    playbooks: cluster.yml
    plays: [Prepare for etcd install, Install Kubernetes nodes, Install the control plane, Invoke kubeadm and install]
    words: [Initialize first control plane, Initialize first master, Joining control plane node]
    resume: cluster.yml
    say: Resume with cluster.yml, which is safe to repeat.

  - name: any
    is_install: true
    say: If a playbook stopped on this, resume by running the same one again.

---
name: kubeadm
node_units: [kubelet]
programs: [kubeadm, containerd, crio, docker, dockerd, cri-docker, cri-dockerd, etcd]
control_plane_pods: [kube-apiserver-, kube-controller-manager-, kube-scheduler-, etcd-]
namespaces: [kube-system/, kube-flannel/, calico-, tigera-]
terms:
  kubelet_config: /var/lib/kubelet/config.yaml, and in the KubeletConfiguration that kubeadm is given
  etcd_log: crictl logs "$(crictl ps -a -q --name etcd | head -1)"

words: [kubeadm, /etc/kubernetes/kubelet.conf, bootstrap-kubelet.conf, /var/lib/kubelet/config.yaml,
        /etc/kubernetes/pki/, /etc/kubernetes/admin.conf, /configmaps/cluster-info]
from: kubeadm 1.17 and 1.34
match:
  - pattern: '\[(preflight|init|certs|kubelet-start|kubelet-check|api-check|control-plane-check|wait-control-plane)\] [a-z]'
    example: '[preflight] Running pre-flight checks'
  - pattern: '\[(discovery|check-etcd|upload-config|mark-control-plane|reset|upgrade(/\w+)?)\] [a-z]'
    example: '[check-etcd] Checking that the etcd cluster is healthy'
  - pattern: 'error execution phase |\[ERROR (Swap|CRI|Port-|File|Dir|NumCPU|Mem|System|ImagePull|Kubelet|Service-|IsPriv)'
    example: 'error execution phase preflight: [preflight] Some fatal errors occurred:'
  - pattern: 'kubelet: The Kubernetes Node Agent|10-kubeadm\.conf'
    example: 'systemd[1]: Started kubelet: The Kubernetes Node Agent.'
    from: the unit of the kubelet's packages, not checked against them

variants:
  - name: upgrade
    from: kubeadm 1.17 and 1.34
    match:
      - pattern: '\[upgrade(/\w+)?\] [a-z]|kubeadm upgrade (apply|node)'
        example: '[upgrade/apply] FATAL: couldn''t upgrade control plane'
    resume: kubeadm upgrade
    say: Resume by running the same kubeadm upgrade command again, which is safe to repeat. Do not run kubeadm reset.

  - name: reset
    from: kubeadm 1.17 and 1.34
    words: '[reset] '
    resume: kubeadm reset
    say: Resume by running kubeadm reset again.

  - name: preflight
    is_install: true
    words: [error execution phase preflight, '[ERROR ', Some fatal errors occurred]
    resume: kubeadm
    say: Resume by running the same kubeadm command again. It stopped at its checks, before it changed anything.

  - name: install
    is_install: true
    words: [error execution phase, "couldn't initialize a Kubernetes cluster", '[kubelet-check]', '[api-check]',
            '[control-plane-check]', 'Unfortunately, an error has occurred']
    resume: kubeadm
    say: >-
      An init or join that stopped half way needs kubeadm reset on that host before it is run again. The reset deletes
      the host's etcd data, so never run it on a control plane that has worked.

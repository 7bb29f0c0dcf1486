---
name: kubeadm
node_units: [kubelet]
programs: [kubeadm, containerd, crio, docker, dockerd, cri-docker, cri-dockerd, etcd]
control_plane_pods: [kube-apiserver-, kube-controller-manager-, kube-scheduler-, etcd-]
namespaces: [kube-, calico-, tigera-]

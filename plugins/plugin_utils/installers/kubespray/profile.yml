---
name: kubespray
built_on: kubeadm
node_units: [kubelet]
programs: [kubeadm, containerd, crio, docker, dockerd, cri-dockerd, etcd, etcd-events]
control_plane_pods: [kube-apiserver-, kube-controller-manager-, kube-scheduler-, etcd-, nginx-proxy-, haproxy-, kube-vip-]
namespaces: [kube-, calico-, tigera-]

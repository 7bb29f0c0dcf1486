---
# The RHEL workers that openshift-ansible 4.x adds to an OpenShift 4 cluster.
name: openshift4
built_on: openshift-ansible
node_units: [kubelet, hyperkube, kubenswrapper]
programs: [crio, machine-config-daemon, openvswitch, ovs-configuration]
control_plane_pods: [kube-apiserver-, kube-controller-manager-, openshift-kube-scheduler-, etcd-]
namespaces: [kube-, openshift-]

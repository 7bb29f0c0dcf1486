---
name: openshift-ansible
node_units: [atomic-openshift-node, origin-node]
programs:
  - atomic-openshift-master
  - atomic-openshift-master-api
  - atomic-openshift-master-controllers
  - origin-master
  - origin-master-api
  - origin-master-controllers
  - openshift
  - etcd
  - etcd_container
  - docker
  - dockerd-current
  - crio
  - dnsmasq
  - openvswitch
control_plane_pods: [master-api-, master-controllers-, master-etcd-]
namespaces: [kube-, openshift-, default/router-, default/docker-registry-]

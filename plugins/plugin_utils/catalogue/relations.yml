---
# What the judge and the log reader know of causes and programs. docs/logs.md explains each key.
verdict: undetermined

# Suspects for a failure that has no words of its own, and whose symptoms hint at nothing.
usual_suspects: [config-invalid, config-missing, runtime-down]
cloud_suspects: [cloud-config, cloud-auth, cloud-unreachable]

# A mark that the failing host shows, and the causes that are then no suspects.
acquitted_by:
  kubelet-healthy: [swap, cgroup-driver, config-missing, runtime-down]
  healthy: [swap, cgroup-driver, hostname-mismatch, bootstrap-rejected, cert-wrong-ca]
  kubelet-down: [image-pull, etcd-unreachable]
  images-present: [image-pull]

# Symptoms whose line holds a reason, though no rule knows it. A person may.
telling_symptoms: [fatal-line, preflight-error, command-error, pod-not-started]

# The detail of the verdict that words the next step after a symptom or mark. The first that the host shows is taken.
next_steps:
  - [node-missing, node-missing]
  - [preflight-error, command]
  - [node-start-failed, unit]
  - [unit-start-failed, unit]
  - [kubelet-down, unit]
  - [unit-failed, unit]
  - [control-plane-wait, control-plane]
  - [api-not-healthy, control-plane]
  - [still-waiting, control-plane]
  - [command-error, command]
  - [still-checking, checks]
  - [k3s-waiting, service]
  - [openshift-addon-wait, add-on]
  - [pod-crashing, pod]
  - [pod-not-ready, pod]

# The symptoms that count only where nothing else failed. After one of these marks, they have to recur.
last_resort: error-line
last_resort_for_info: retry-line
signs_of_success: [healthy, install-succeeded]

# A node that kubeadm has yet to set up dies of these, and is not worth a word once it runs.
routine_at_first: [config-missing/before-kubeadm, config-missing/kubelet-credential]

# Symptoms that say where the output stops, which any other symptom disproves.
only_alone: [still-checking]

# Symptoms that only repeat what a run of a playbook says of itself.
echoes_of_a_run: [task-failed]

# No pod can cause these, whichever pod they are seen on.
faults_of_the_node: [cni-broken, resolv-conf-missing, cgroup-driver]

# These are reported in several lines, of which only some name the pod.
told_in_several_lines: [image-pull]

# Pods that a cluster cannot do without, in whichever namespace they were put.
cluster_pods: [antrea-, calico-, canal-, cilium-, flannel-, kube-flannel-, kube-multus-, kube-ovn-, kube-router-,
               kube-vip-, ovnkube-, tigera-operator-, weave-net-]

# A service has one name whether it speaks itself or systemd speaks of it. The first pattern that is found counts.
# The node units of the installers' profiles are `node` too.
program_families:
  - [node, 'kubelet|hyperkube|(openshift|origin)[- ]node']
  - [master-api, 'master[- ]api']
  - [master-controllers, 'master[- ]controllers']
  - [master, '(openshift|origin)[- ]master']
  - [dnsmasq, 'dnsmasq|dns caching']
  - [docker, 'docker']
  - [containerd, 'containerd']
  - [crio, 'crio|cri-o']
  - [etcd, 'etcd']

# Beside those of the profiles: units whose failure is the install's, and programs that are a part of a cluster.
cluster_units: '^(kube-(apiserver|controller-manager|scheduler|proxy)|flanneld|etcd[\w-]*|calico-node)$'
cluster_programs: '^kube|dnsmasq|etcd|docker|containerd|crio|openshift|flannel|calico|cilium'

# Programs that may speak for the cluster: the system, the auditors, shells and wrappers, and container ids.
witnesses: [kube, systemd, -node, master, kernel, ^nm-, 'audi[ts]', selinux, setroubleshoot, dbus, networkmanager, ovs,
            cri-, runc, conmon, 'k[038]s', rke, ansible, cloud-init, user-data, script, \.sh$,
            '^((ba)?sh|env|rkt|oc|sudo|journal|python[0-9.]*|[0-9a-f]{12})$']

---
# Signs that something failed. None of them says why.
format: 1
symptoms:
  - id: node-start-failed
    why: The installer's report that the node service did not start. The reason is in the node's journal.
    suspects: [runtime-down, csr-pending, config-missing]
    cleared_by: []
    quiet: 0
    match:
      - Node start failed
      - Node failed to start please inspect the logs
      - Unable to (re)?start service \S*(node|kubelet)
      - Job for \S*(node|kubelet)\.service failed

  - id: control-plane-wait
    why: The installer's report that the control plane did not come up. The reason is in the pods' or the node's log.
    suspects: [hostname-mismatch, image-pull, etcd-unreachable]
    cleared_by: []
    quiet: 0
    match:
      - Control plane pods didn't
      - API did not become available
      - 'NotFound.*"(master-|kube-apiserver)'
      - Job for \S*(master[\w-]*|etcd)\.service failed

  - id: node-missing
    why: The node never registered or asked for a certificate. The reason is in that node's journal.
    suspects: [api-unreachable, hostname-mismatch, proxy]
    cleared_by: []
    quiet: 0
    match:
      - Could not find csr for nodes
      - Some nodes still not ready after approving
      - Node approval failed
      - Node failed to report ready
      - 'NotFound\): nodes "'
      - Failed to approve node-bootstrapper CSR

  - id: kubeadm-failed
    why: kubeadm's stock report and guesses. The reason is in the kubelet's journal or the pods' logs.
    suspects: [image-pull, cgroup-driver, swap]
    cleared_by: [install-succeeded]
    quiet: 0
    match:
      - error execution phase
      - couldn't initialize a Kubernetes cluster
      - kubelet isn't running or healthy
      - kubelet-check\] The HTTP call .*failed
      - is not healthy after
      - Unfortunately, an error has occurred
      - Some fatal errors occurred
      - Initial timeout of 40s passed

  - id: unit-failed
    why: systemd's account of how the service ended, never of why.
    fatal: true
    match:
      - "(node|kubelet|master[\\w-]*|etcd\\w*)\\.service:? main process exited, code=(exited|dumped), status=[1-9]"
      - "(node|kubelet|master[\\w-]*|etcd\\w*)\\.service:? (start|start-pre) operation timed out"
      - "(node|kubelet|master[\\w-]*|etcd\\w*)\\.service:? Failed with result"
      - (node|kubelet|master[\w-]*|etcd\w*)\.service:? (Unit )?entered failed state
      - Failed to start .*(OpenShift|Origin (Node|Master)|kubelet|Etcd Server)
      - (node|kubelet|master[\w-]*)\.service:? failed to run
      - Dependency failed for .*(OpenShift|kubelet)
      - "Active: (failed|activating \\(auto-restart\\))"

  - id: fatal-line
    why: A program's last words. Where no cause is named, read this line first.
    fatal: true
    match:
      - \bF\d{4} \d\d:\d\d:\d\d\.\d
      - '"command failed" err='
      - failed to run Kubelet
      - Failed to start ContainerManager
      - "(^|\\s)panic: "

  - id: pod-crashing
    why: A container keeps exiting. The reason is in its own log.
    suspects: [etcd-unreachable, config-invalid]
    cleared_by: [pod-ready]
    quiet: 400
    match:
      - (master-|kube-|etcd|sdn).*CrashLoopBackOff
      - CrashLoopBackOff.*(master-|kube-system|openshift-sdn)

  - id: pod-not-started
    why: The runtime cannot start a pod. Where no cause is named, read this line first.
    cleared_by: [pod-started]
    quiet: 120
    match:
      - CreatePodSandbox for pod.*failed
      - FailedCreatePodSandBox
      - (RunContainerError|CreateContainerError)
    unless: [network|cni]

  - id: api-refused
    why: The API is not listening. On a master that is still starting, this is routine.
    suspects: [etcd-unreachable, image-pull, api-unreachable]
    quiet: 60
    match:
      - "(/o?apis?/|/healthz).*dial tcp \\S+: (\\w+: )?connection refused"
      - The connection to the server \S+ was refused
      - "Unable to connect to the server: "
      - Failed (to )?connect to \S+:(8443|6443)
    unless: ['probe|:10248|:10255']

  - id: not-registered
    why: The API does not accept the node.
    suspects: [cert-wrong-ca, cert-expired, bootstrap-rejected]
    quiet: 120
    match:
      - Unable to register (node|\S+ with the apiserver)
      - Unable to construct \w+\.Node object
      - failed to get subnet for this host
      - "(Failed to (list|watch)|ensure (node )?lease).*Unauthorized"
      - You must be logged in to the server
    unless: [connection refused]

  - id: node-not-ready
    why: A node is NotReady. Until the network plugin has run on it, that is routine.
    suspects: [cni-broken, runtime-down]
    cleared_by: []
    match: [' NotReady(,\w+)? +\S+ +\S+']

  - id: task-failed
    why: An Ansible task failed.
    cleared_by: []
    quiet: 0
    match:
      - '\]: (FAILED|UNREACHABLE)!'
      - '(^|\s)failed: \[[^\]]+\] \(item='
      - ok=\d+ .*(unreachable|failed)=[1-9]
      - '"(failures|unreachable)": [1-9]'
      - "^\\W*Failure summary:"
      - "^\\W*ERROR! "

noise:
  - id: cni-not-ready
    why: The network plugin is not installed yet. Control plane pods use the host's network, and do not need it.
    until: the SDN or CNI pod has run on the node
    match:
      - Unable to update cni config
      - Container runtime network not ready
      - cni config uninitialized
      - cni plugin not initialized

  - id: not-registered-yet
    why: The kubelet cannot see its own node or pods before it has registered.
    until: the API is up and the node has registered
    match:
      - node "[^"]+" not found
      - Failed creating a mirror pod
      - Failed to get status for pod
      - Failed to initialize CSINode

  - id: no-serving-certificate
    why: The kubelet has no serving certificate yet.
    until: its serving CSR is approved
    match: [no serving certificate available for the kubelet]

  - id: starting-up
    why: The kubelet logs this at every start.
    until: a minute after the start
    match:
      - skipping pod synchronization
      - Image garbage collection failed
      - failed to get (get )?summary stats
      - invalid capacity 0 on image filesystem
      - unable to read existing bootstrap client config

  - id: unused-feature
    why: The kubelet looks for something optional that this host does not have.
    match:
      - (Rkt|CRI-O) api service
      - Registration of the \w+ container factory failed
      - unable to find thin_ls binary
      - while getting AWS credentials
      - Flag --[\w-]+ has been deprecated
      - cgroup hierarchy not unified
      - missing optional cgroups
      - Could not create retry file

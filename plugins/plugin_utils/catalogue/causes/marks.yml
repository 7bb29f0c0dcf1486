---
# Events and values that rules and comparisons refer to. A mark alone is never a finding.
format: 1
marks:
  - id: starting
    timeline: start
    match:
      - "systemd(\\[1\\])?: Starting .*(OpenShift|Origin) (Node|Master)"
      - "systemd(\\[1\\])?: Start(ed|ing) .*(kubelet|Kubernetes Kubelet)"

  - id: started
    timeline: recovery
    match:
      - '(\] |^)"?Started kubelet\b(?![:.])'
      - "systemd(\\[1\\])?: Started .*(OpenShift|Origin) (Node|Master)"
      - "systemd(\\[1\\])?: Started .*(Docker Application Container Engine|containerd container runtime)"
      - "dnsmasq\\[\\d+\\]: started, version"
      - Serving securely on
      - ready to serve client requests

  - id: healthy
    timeline: recovery
    match:
      - Successfully registered node
      - was previously registered
      - just became ready
      - \bNodeReady"? (event message|$)

  - id: timed-out
    timeline: failure
    match:
      - "(node|kubelet)\\.service:? (start|start-pre) operation timed out"
      - (node|kubelet)\.service failed because a timeout was exceeded

  - id: exited
    timeline: failure
    match:
      - "(node|kubelet)\\.service:? main process exited, code=(exited|dumped), status=[1-9]"

  - id: crashed
    match:
      - \bF\d{4} \d\d:\d\d:\d\d\.\d
      - main process exited, code=exited, status=[1-9]

  - id: permission-denied
    match: [permission denied]
    unless: [oom_score|retry|publickey]

  - id: install-failed
    match: [Node start failed, Control plane pods didn't, Could not find csr for nodes]

  - id: install-succeeded
    match: [has initialized successfully, This node has joined the cluster]

  - id: kubelet-configured
    match:
      - Writing kubelet configuration to file
      # A kubelet with no config exits long before any of these.
      - Client rotation is on
      - Creating Container Manager object
      - skipping pod synchronization
      - Container runtime network not ready
      - (Attempting|Unable) to register node
      - Error syncing pod

  - id: kubelet-unhealthy
    match:
      - kubelet isn't running or healthy
      - The kubelet is not healthy after
      - kubelet can't pull the following control plane images

  - id: kubeadm-wait-failed
    match:
      - error execution phase wait-control-plane
      - couldn't initialize a Kubernetes cluster
      - couldn't validate the identity of the API Server

  - id: csr-filed
    match: [Waiting for client certificate to be issued, Certificate signing request is (approved|issued)]

  - id: csr-issued
    match: ['\b(?P<csr>(node-)?csr-\S+) .* Approved,Issued']

  - id: past-bootstrap
    match:
      - Certificate signing request is (approved|issued)
      - Certificate rotation detected
      - Creating Container Manager object
      - Unable to update cni config
      - Container runtime network not ready
      - Attempting to register node

  - id: bootstraps-in-background
    match: [will bootstrap in background, Rotating certificates]

  - id: bootstrap-blocked
    match:
      - Failed to connect to apiserver
      - cannot create certificate signing request
      - \bF\d{4} \d\d:\d\d:\d\d\.\d
      - '"command failed" err='
      - main process exited, code=exited, status=255
    unless: [timed out waiting for the condition, CSINode]

  - id: pulling
    match: [Pulling image]
    unless: [Back-off|fail|error]

  - id: pulled
    match:
      - (Successfully pulled image|Downloaded newer image for|Image is up to date for) "?(?P<image>[\w./:@-]*\w)
      - PullImage "(?P<image>[^"]+)" returns image reference

  - id: pod-started
    match: [Observed pod startup duration, ContainerStarted]

  - id: pod-ready
    match: [Observed pod startup duration, 'probe="readiness" status="ready"']

  - id: api-refuses
    match:
      - 'https://(?P<address>[\w.-]+(:\d+)?)/(o?apis?/|healthz).*connection refused'
    unless: [probe]

  - id: start-refused
    match:
      - failed to run Kubelet.*certificate signing request.*connection refused
      - Failed to connect to apiserver.*connection refused
      - cannot fetch "default" cluster network.*connection refused

  - id: pod-asked
    match:
      - 'NotFound.*"(?P<name>(master-|kube-|etcd-)[\w.-]+)"'
      - 'pods "(?P<name>(master-|kube-|etcd-)[\w.-]+)" not found'
    unless: ['status for pod|mirror pod|\.go:\d']

  - id: pod-listed
    match:
      - (?<![\w.-])(?P<name>(master-|kube-|etcd-)[\w.-]+) +\d+/\d+ +(Running|Pending|Crash|Err|Init:|Container|Image|Unknown)

  - id: pod-made
    match:
      - (?<![\w.-])(?P<name>(master-(api|controllers|etcd)|kube-apiserver|etcd)-[a-z0-9.-]+)_kube-system
      - k8s_\w+_(?P<name>(master-(api|controllers|etcd)|kube-apiserver|etcd)-[a-z0-9.-]+)_kube-system
      - kube-system/(?P<name>(master-(api|controllers|etcd)|kube-apiserver|etcd)-[a-z0-9.-]*[a-z0-9])

  - id: node-asked
    match:
      - 'NotFound\): nodes "(?P<name>[\w.-]+)" not found'
      - "Could not find csr for nodes: (?P<name>[\\w.-]+(, ?[\\w.-]+){0,50})"

  - id: node-listed
    match:
      - ^(?!.*\.go:\d).*(?<![\w.-])(?P<name>[a-z0-9][\w.-]{0,252}) +(Not)?Ready(,\w+)? +\S+ +\S+
      - CN ?= ?system:node:(?P<name>[\w.-]*\w)
      - (Attempting to register|Successfully registered) node"? (node=")?(?P<name>[\w.-]*\w)

  - id: certificate-ends
    match:
      - 'not[_ ]?After"? ?[=:] ?"?(?P<date>\w{3} +\d+ [\d:]+ \d{4}|\d{4}-\d\d-\d\d)'

  - id: certificate-starts
    match:
      - 'not[_ ]?Before"? ?[=:] ?"?(?P<date>\w{3} +\d+ [\d:]+ \d{4}|\d{4}-\d\d-\d\d)'

  - id: dated
    match:
      - Logs begin at .*end at \S+ (?P<date>\d{4}-\d\d-\d\d)
      - \b(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day \d\d \w+ (?P<date>\d{4})
      - ^\W*\w{3} \w{3} +\d+ \d\d:\d\d:\d\d UTC (?P<date>\d{4})\s*$

  - id: cloud-configured
    match:
      - cloud-provider[:=]
      - Successfully initialized cloud provider
      - openshift_cloudprovider_kind
    unless: ['cloud-provider[:=] ?(""|external)']

  - id: resume-with
    match:
      - "This phase can be restarted by running: (?P<playbook>[\\w/.-]+\\.yml)"

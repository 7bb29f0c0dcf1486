---
format: 1
causes:
  - id: unknown-flag
    title: The kubelet is given a flag that its version does not have.
    remedy: >-
      Remove {flag|the flag} from the unit or the environment files that systemctl cat {unit} lists, and from the
      installer's settings, and restart the node.
    decide: journalctl -u {unit} | grep 'unknown flag'
    priority: 16
    lasting: true
    fatal: true
    details:
      flag:
        summary: "{flag} is a flag that this version of the kubelet does not have."
        match:
          - pattern: '(kubelet|hyperkube|-node\b|server\.go:\d+\]).*unknown (shorthand )?flag: (?P<flag>--?[\w-]+|''\w'')'
            example:
              - '"command failed" err="failed to parse kubelet flag: unknown flag: --network-plugin"'
              - 'F0304 05:06:07.000000 42 server.go:156] unknown flag: --allow-privileged'
            from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
          - pattern: 'Arguments\[?\.?(?P<flag>[\w-]+)\]?: .*is not a valid flag'
            example: 'kubeletArguments[max-pod]: Invalid value: "max-pod": is not a valid flag'
            from: OpenShift 3.6 to 3.11
          - pattern: Invalid value:? .(?P<flag>[\w-]+).[:,] .*is not a valid flag
            example: 'flag: Invalid value: "max-pod": is not a valid flag'
            from: OpenShift 3.6 to 3.11
      other:
        summary: The program that printed this line does not have the flag {flag}.
        remedy: >-
          Remove or correct {flag} where that program gets it: on its command line, in its unit, or in its static pod's
          manifest. Its --help lists the flags of this version.
        match:
          - pattern: 'unknown (shorthand )?flag: (?P<flag>--?[\w-]+|''\w'')'
            example: 'Error: unknown flag: --insecure-port'
            from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34; kube-apiserver 1.17 and 1.34; kubeadm 1.17 to 1.34
          - pattern: 'flag provided but not defined: (?P<flag>-[\w-]+)'
            example: 'flag provided but not defined: -enable-v2'
            from: Go, as in kubelet 1.17 and 1.34

  - id: version-mismatch
    title: The playbooks, packages or images belong to different releases.
    remedy: Use the installer, packages and images of one release.
    decide: kubelet --version; ansible --version
    priority: 29
    lasting: true
    cleared_by: [started, healthy]
    details:
      ansible:
        severity: warning
        summary: "{installer} cannot run on Ansible {ansible}. It needs {needed}."
        remedy: Run the installer with its own Ansible, and keep this one for pre-flight and diagnosis.
      binary:
        fatal: true
        confidence: likely
        summary: The unit runs {path}, which the installed packages do not have. They are of another release.
        from: openshift-ansible 3.11
        match:
          - pattern: '(?P<path>/usr/bin/(openshift-node-config|hyperkube)): No such file or directory'
            example: '/usr/local/bin/openshift-node: line 17: /usr/bin/openshift-node-config: No such file or directory'
        unless: [step CHDIR]
      skew:
        summary: Docker's API is of a version that its client cannot use.
        remedy: Install a Docker version that this Kubernetes release supports, and hold the package at it.
        match:
          - pattern: client version \d\.\d+ is too (old|new)\. M\w+ supported API version
            example: client version 1.21 is too old. Minimum supported API version is 1.24
            from: Docker 1.13 and 20.10
          - pattern: docker API version is older than
            example: 'failed to create kubelet: docker API version is older than 1.26.0'
            from: OpenShift 3.9 and 3.11; kubelet 1.17 and 1.23
        unless: [WARNING]
      etcd:
        fatal: true
        summary: etcd's data was written by a later release than the one that now runs.
        remedy: Run the later etcd again. It cannot go back a minor release without a snapshot from before the upgrade.
        from: etcd 3.2 to 3.6
        match:
          - pattern: cluster cannot be downgraded \(current version|invalid downgrade; server version is lower
            example:
              - 'cluster cannot be downgraded (current version: 3.2.22 is lower than determined cluster version: 3.3).'
              - '{"level":"panic","msg":"invalid downgrade; server version is lower than determined cluster version"}'
      runc:
        summary: runc needs a later libseccomp than the host has, so no container can start.
        remedy: Update the libseccomp package, and check that runc --version then works.
        priority: 15
        cleared_by: [pod-started]
        from: the dynamic linker, unverified
        match:
          - pattern: 'runc: undefined symbol: seccomp_'
            example: 'runc: symbol lookup error: runc: undefined symbol: seccomp_notify_respond'

  - id: config-missing
    title: A file that the service needs does not exist.
    remedy: Run the installer step that writes {path|the file} again, or restore it.
    decide: journalctl -u {unit} | grep -i 'no such file' | tail
    priority: 40
    lasting: true
    fatal: true
    symptom_of: [cert-expired]
    details:
      before-kubeadm:
        priority: 39
        confidence: likely
        summary: The kubelet has no config. That is normal until kubeadm init or join has written one.
        remedy: Run kubeadm init or kubeadm join. If you have, its own error is the one to look into.
        symptom_of: [port-in-use, runtime-down, swap, kernel-setting, image-pull, api-unreachable, bootstrap-rejected]
        cleared_by: [started, healthy, kubelet-configured]
        from: OpenShift 3.11; kubelet 1.17 to 1.34
        match:
          - pattern: '/var/lib/kubelet/config\.yaml: no such file or directory'
            example: >-
              failed to read kubelet config file "/var/lib/kubelet/config.yaml", error: open
              /var/lib/kubelet/config.yaml: no such file or directory
          - pattern: failed to load Kubelet config file,? (path. )?/var/lib/kubelet/config\.yaml(?!.*(decode|unmarshal|yaml:|permission))
            example: failed to load Kubelet config file /var/lib/kubelet/config.yaml, error failed to re
            not: failed to load Kubelet config file /var/lib/kubelet/config.yaml, error failed to decode
          - pattern: 'unable to load client CA file /etc/kubernetes/ssl/ca\.crt: .*no such file'
            example: >-
              unable to load client CA file /etc/kubernetes/ssl/ca.crt: open /etc/kubernetes/ssl/ca.crt: no such file or
              directory
            from: kubelet 1.33, under Kubespray 2.31
      kubelet-credential:
        summary: The kubelet has no valid kubeconfig of its own, and {path} is not there to get one with.
        remedy: Join the node again. If it has been in the cluster, its own client certificate has probably expired.
        from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
        match:
          - pattern: 'unable to load bootstrap kubeconfig: stat (?P<path>/\S+/bootstrap-kubelet\.conf): no such file'
            example: 'unable to load bootstrap kubeconfig: stat /etc/kubernetes/bootstrap-kubelet.conf: no such file or directory'
      file:
        summary: "{path} does not exist."
        match:
          - pattern: '(could not read file|unable to load|unable to read|failed to read|could not load).* (?P<path>/\S+): no such file'
            example: >-
              unable to load client CA file /etc/kubernetes/pki/ca.crt: open /etc/kubernetes/pki/ca.crt: no such file or
              directory
            not:
              - 'unable to read existing bootstrap client config: stat /etc/a/node.kubeconfig: no such file or directory'
              - 'failed to read pod logs: open /var/log/pods/a: no such file or directory'
            from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34; kube-apiserver 1.17 and 1.34
          - pattern: '(failed to run Kubelet|invalid kubeconfig|error loading config|command failed).* (?P<path>/\S+): no such file'
            example: 'failed to run Kubelet: invalid kubeconfig: stat /etc/kubernetes/kubelet.conf: no such file or directory'
            from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
          - pattern: 'F\d{4} \d\d:\d\d:\d\d\.\d+ .*(open|stat) (?P<path>/(etc|var/lib)/\S+): no such file'
            example: 'F0304 05:06:07.000000 42 a.go:1] open /etc/origin/node/client-ca.crt: no such file or directory'
            from: Go, as in kubelet 1.17 and 1.34
          - pattern: '(error|Error|C \| \w+): (open|stat) (?P<path>/etc/(origin|kubernetes|etcd|ssl/etcd)/\S+): no such file'
            example: 'C | etcdmain: open /etc/etcd/peer.crt: no such file or directory'
            from: Go, as in kubelet 1.17 and 1.34
          - pattern: '"level":"fatal".*"error":"(open|stat) (?P<path>/\S+): no such file'
            example: >-
              {"level":"fatal","msg":"discovery failed","error":"open /etc/ssl/etcd/ssl/member-m1.pem: no such file or
              directory"}
            from: etcd 3.4 to 3.6
          - pattern: '(?P<key>\w+Info\.[\w.]+|\w+Config\.[\w.]+): Invalid value: "(?P<path>/[^"]+)": could not read file'
            example: 'etcdClientInfo.ca: Invalid value: "/etc/origin/master/etcd-ca.crt": could not read file'
            not: 'etcdClientInfo.ca: Invalid value: "/etc/origin/master/etcd-ca.crt": could not read file: permission denied'
            from: OpenShift 3.6 to 3.11
          - pattern: 'cannot stat .(?P<path>/etc/origin/[\w/.-]+).: No such file'
            example: "cp: cannot stat '/etc/origin/master/admin.kubeconfig': No such file or directory"
            from: coreutils, unverified
        unless:
          - existing bootstrap|/(proc|sys|dev|run)/|\.sock|/var/lib/kubelet/pods|/var/log|config path|ignoring|cni
          - /var/lib/docker|/serviceaccount/|permission denied
      environment:
        summary: The unit's environment file does not exist.
        remedy: Restore the file that systemctl cat {unit} gives as EnvironmentFile, or run the installer again.
        from: systemd 219 and 252
        match:
          - pattern: '(node|kubelet|master[\w-]*|etcd)\.service:? Failed to load environment files: No such file'
            example: 'kubelet.service: Failed to load environment files: No such file or directory'
          - pattern: '(node|kubelet|master[\w-]*|etcd)\.service:? failed to run ''[\w-]+'' task: No such file'
            example: "origin-node.service failed to run 'start-pre' task: No such file or directory"
      working-folder:
        summary: The working folder of the unit that runs {program} does not exist.
        remedy: >-
          Create the folder that the unit gives as WorkingDirectory (systemctl cat shows it), or install its package
          again.
        from: systemd 219 and 252
        match:
          - pattern: 'Failed at step CHDIR spawning (?P<program>\S*(kube|openshift|etcd)\S*): No such file'
            example: 'Failed at step CHDIR spawning /usr/local/bin/openshift-node: No such file or directory'
            not: 'Failed at step CHDIR spawning /usr/bin/backup: No such file or directory'
      client:
        confidence: likely
        priority: 86
        fatal: false
        lasting: false
        summary: The client has no kubeconfig, so it tries localhost:8080.
        remedy: >-
          Point KUBECONFIG at the cluster's administrator kubeconfig, or copy that to ~/.kube/config of the user who
          runs the command. If there is none yet, the install stopped before it wrote one.
        match:
          - pattern: connection to the server (localhost|127\.0\.0\.1):8080 was refused
            example: The connection to the server localhost:8080 was refused - did you specify the right host or port?
            not: The connection to the server 10.1.0.4:6443 was refused - did you specify the right host or port?
            from: kubectl 1.17 and 1.34
          - pattern: 'couldn''t get current server API group list: Get "http://localhost:8080/'
            example: 'couldn''t get current server API group list: Get "http://localhost:8080/api?timeout=32s": dial tcp'
            from: kubectl 1.26, unverified
      kubeconfig:
        confidence: likely
        summary: The kubeconfig is missing or empty.
        match:
          - pattern: (failed to run Kubelet|unable to load bootstrap).*no configuration has been provided
            example: 'failed to run Kubelet: invalid configuration: no configuration has been provided'
            from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
          - pattern: failed to run Kubelet.*No valid client certificate is found
            example: 'failed to run Kubelet: No valid client certificate is found but the server is not responsive'
            from: kubelet 1.23 and 1.34
          - pattern: failed to run Kubelet.*no client provided, cannot use webhook
            example: 'failed to run Kubelet: no client provided, cannot use webhook authentication'
            from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34

  - id: tool-missing
    details:
      iptables:
        confidence: likely
        quiet: 120
        cleared_by: [pod-started]
        summary: The host has no iptables, which pods with a host port need.
        remedy: Install the iptables package.
        from: the portmap plugin, as RKE2's manual quotes it
        match:
          - pattern: 'failed to (open|locate) iptables: exec: "iptables": executable file not found'
            example: >-
              plugin type="portmap" failed (add): failed to open iptables: exec: "iptables": executable file not found
              in $PATH
      unit-program:
        priority: 38
        fatal: true
        summary: The unit runs {path}, which does not exist, or whose interpreter does not.
        remedy: Install the package or run the installer step that gives {path}, or correct the unit's ExecStart.
        from: systemd 219 and 252
        match:
          - pattern: 'Failed at step EXEC spawning (?P<path>\S*/(kubelet|openshift[\w-]*|etcd|containerd|dockerd[\w-]*|docker|crio|k3s|rke2)): No such file'
            example: 'Failed at step EXEC spawning /usr/bin/kubelet: No such file or directory'
            not: 'Failed at step EXEC spawning /sbin/modprobe: No such file or directory'
      runtime-helper:
        priority: 15
        cleared_by: [pod-started]
        summary: The runtime cannot start pods without {program}, which is not installed.
        remedy: Install the package that has {program}, and restart the runtime.
        match:
          - pattern: 'exec: "(?P<program>apparmor_parser|runc|crun|docker-runc|conmon|containerd-shim[\w-]*)": executable file not found'
            example: 'get apparmor_parser version: exec: "apparmor_parser": executable file not found in $PATH'
            from: Go, as in kubelet 1.17 and 1.34; containerd 1.4 to 2.1
          - pattern: 'shim error: (?P<program>docker-runc) not installed on system'
            example: 'shim error: docker-runc not installed on system'
            from: unverified
        unless: ['level=(info|warn)']

  - id: config-invalid
    title: A node or master config has a bad value or bad syntax.
    remedy: Correct what the quoted line names, in the installer's settings too, and restart the service.
    decide: journalctl -u {unit} | grep -i -A3 config | tail -20
    priority: 41
    lasting: true
    fatal: true
    details:
      syntax:
        summary: "{path} is not valid YAML: {problem}."
        remedy: Correct line {line} of {path}.
      header:
        confidence: likely
        priority: 75
        symptom_of: [config-missing, unknown-flag]
        from: OpenShift 3.6 to 3.11
        match:
          - pattern: 'Invalid (Node|Master)Config '
            example: Invalid NodeConfig /etc/origin/node/node-config.yaml
      feature-gate:
        summary: This version has no feature gate {gate}, or does not let it be changed.
        remedy: >-
          Remove {gate} from the feature gates of the program that printed this line, in the installer's settings too,
          and restart it.
        from: kubelet 1.17 to 1.34
        match:
          - pattern: '(unrecognized feature gate: |cannot set feature gate )(?P<gate>\w+)'
            example:
              - 'failed to set feature gates from initial flags-based config: unrecognized feature gate: TTLAfterFinished'
              - cannot set feature gate CSIMigration to false, feature is locked to true
      labels:
        summary: The kubelet may not give its own node a label under kubernetes.io or k8s.io.
        remedy: >-
          Take the label that the quoted line names out of --node-labels, and set it with {client} label node once the
          node has joined.
        from: kubelet 1.17 to 1.34
        match:
          - pattern: unknown reserved Kubernetes labels|unknown 'kubernetes\.io' or 'k8s\.io' labels
            example: "unknown 'kubernetes.io' or 'k8s.io' labels specified with --node-labels: [node-role.kubernetes.io/worker]"
      key-pair:
        summary: A certificate or key file is empty, damaged, or not the other's partner.
        remedy: >-
          Check the pair that the quoted line names with openssl x509 and openssl pkey. Restore both from a backup, or
          move them aside and have the installer issue them again.
        match:
          - pattern: could not convert data from "(?P<path>[^"]+)" into cert/key pair
            example: >-
              could not convert data from "/var/lib/kubelet/pki/kubelet-client-current.pem" into cert/key pair: asn1:
              syntax error
            from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
          - pattern: >-
              (failed to run Kubelet|command failed|etcdmain|"fatal"|Error:|\bF\d{4} ).*tls: (private key does not match
              public key|failed to find any PEM data)
            example: 'C | etcdmain: tls: private key does not match public key'
            from: Go, as in kubelet 1.17 and 1.34
          - pattern: (failed to run Kubelet|command failed|unable to load client CA).*data does not contain any valid RSA or ECDSA certificates
            example: 'unable to load client CA file /etc/a/ca.crt: data does not contain any valid RSA or ECDSA certificates'
            from: OpenShift 3.9 and 3.11; kubelet 1.17 to 1.34
      etcd-peers:
        summary: etcd's own name or peer address is not the one in its list of members.
        remedy: >-
          Make this member's entry in --initial-cluster agree with its --name and --initial-advertise-peer-urls, letter
          for letter, and restart etcd.
        match:
          - pattern: '--initial-cluster (has \S+ but missing from|must include \S+ given) --initial-advertise-peer-urls'
            example: >-
              --initial-cluster has m1=https://10.1.0.4:2380 but missing from
              --initial-advertise-peer-urls=https://10.2.0.4:2380
            from: etcd 3.3 to 3.6
          - pattern: '--initial-advertise-peer-urls has \S+ but missing from --initial-cluster'
            example: >-
              --initial-advertise-peer-urls has https://10.2.0.4:2380 but missing from
              --initial-cluster=m1=https://10.1.0.4:2380
            from: etcd 3.3 to 3.6
          - pattern: couldn't find local name "[^"]*" in the initial cluster configuration
            example: couldn't find local name "m4" in the initial cluster configuration
            from: etcd 3.2 to 3.6
          - pattern: initial cluster \S+ has duplicate url
            example: initial cluster m1=https://10.1.0.4:2380,m2=https://10.1.0.4:2380 has duplicate url
            from: etcd 3.2 to 3.6
      etcd:
        summary: etcd refuses one of its settings.
        remedy: Correct the flag or ETCD_ variable that the quoted line names, and restart etcd.
        match:
          - pattern: conflicting environment variable.* is shadowed by corresponding command-line flag
            example: conflicting environment variable "ETCD_NAME" is shadowed by corresponding command-line flag
            from: etcd 3.4 to 3.6
          - pattern: expected IP in URL for binding|--advertise-client-urls is required when
            example: error verifying flags, expected IP in URL for binding (https://m1.test:2380)
            from: etcd 3.2 to 3.6
          - pattern: '--election-timeout\[\d+ms\] (is too long|should be at least)'
            example: '--election-timeout[1000ms] should be at least as 5 times as --heartbeat-interval[500ms]'
            from: etcd 3.2 to 3.6
      api-server:
        summary: The API server refuses one of its settings.
        remedy: >-
          Correct the flag or file that the quoted line names, in the API server's manifest and in the installer's
          settings. A file has to be mounted into the pod too.
        match:
          - pattern: service-account-issuer is a required flag|--etcd-servers must be specified
            example: 'Error: [service-account-issuer is a required flag]'
            from: kube-apiserver 1.17 and 1.34
          - pattern: (en|dis)able-admission-plugins plugin "\w+" is unknown
            example: 'Error: enable-admission-plugins plugin "PodSecurityPolicy" is unknown'
            from: OpenShift 3.11; kube-apiserver 1.17 and 1.34
          - pattern: error while parsing encryption provider configuration|error (while parsing file|loading encryption).*(resources\[|secret|encryption)
            example: >-
              error while parsing encryption provider configuration file "/etc/a.yaml": secret is not of the expected
              length
            from: OpenShift 3.6 to 3.11; kube-apiserver 1.17
          - pattern: 'loading audit policy file: (failed decoding|loaded illegal policy|unknown group version)'
            example: 'Error: loading audit policy file: failed decoding: yaml: line 3: did not find expected key'
            from: OpenShift 3.9 and 3.11; kube-apiserver 1.17 and 1.34
          - pattern: specified --service-cluster-ip-range is too large|error determining service IP ranges|must match public address family
            example:
              - 'Error: specified --service-cluster-ip-range is too large'
              - service IP family "10.96.0.0/12" must match public address family "fd00::4"
            from: OpenShift 3.6 to 3.11; kube-apiserver 1.17 and 1.34
      pod-range:
        summary: The cluster's pod range does not hold the nodes' own ranges.
        remedy: >-
          Give the controller manager a --cluster-cidr that is larger than one node's block, and that holds the range of
          each node that has joined. After a change of range, those nodes have to be deleted and join again.
        from: OpenShift 3.6 to 3.11; kube-controller-manager 1.17 and 1.34
        match:
          - pattern: is out the range of cluster cidr|mask size of cluster CIDR must be less than
            example: 'error starting controllers: cidr 10.244.0.0/24 is out the range of cluster cidr 10.32.0.0/16'
      value:
        match:
          - pattern: unable to read node config
            example: "unable to read node config: could not find expected ':'"
            from: OpenShift 3.11
          - pattern: could not load config file
            example: 'could not load config file "/etc/origin/master/master-config.yaml" due to an error: yaml: line 9'
            from: OpenShift 3.6 to 3.11
          - pattern: 'cannot create kubelet args: '
            example: 'Error: cannot create kubelet args: invalid port'
            from: OpenShift 3.9 and 3.11
          - pattern: failed to load Kubelet config file.*(decode|unmarshal|yaml:)
            example: 'failed to load Kubelet config file /etc/a/kubelet.yaml, error failed to decode: yaml: line 4'
            from: OpenShift 3.11; kubelet 1.17 to 1.34
          - pattern: failed to validate kubelet (configuration|flags)
            example: 'failed to validate kubelet flags: the flag is deprecated'
            from: kubelet 1.23 and 1.34
          - pattern: (failed to run Kubelet|command failed|server\.go:\d+\]).*invalid configuration
            example: 'failed to run Kubelet: invalid configuration: maxPods must not be a negative number'
            from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
          - pattern: (failed to set feature gates|unrecognized feature gate|unrecognized key:)
            example: 'unrecognized key: Accelerator'
            from: OpenShift 3.6 to 3.11
          - pattern: invalid argument "[^"]*" for "?--[\w-]+
            example: 'invalid argument "many" for "--max-pods" flag: strconv.ParseInt: invalid syntax'
            from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
          - pattern: failed to run Kubelet.*(unsupported|cannot reserve|failed to parse|invalid Node Allocatable)
            example: 'failed to run Kubelet: cannot reserve "gpu" resource'
            from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
          - pattern: Failed to start ContainerManager.*invalid Node Allocatable configuration
            example: >-
              Failed to start ContainerManager invalid Node Allocatable configuration. Resource "memory" has a
              reservation of 9Gi
            from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
          - pattern: '\b\w+(Config|Info|Arguments)\.[\w.\[\]-]+: (Invalid|Required|Unsupported) value'
            example: 'servingInfo.bindAddress: Invalid value: "8443": must be a host:port'
            from: OpenShift 3.6 to 3.11
          - pattern: error (loading config file|unmarshaling configuration).*(yaml:|json:|cannot unmarshal)
            example: 'error loading config file "/etc/a/node.kubeconfig": yaml: line 2: mapping values are not allowed'
            from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
          - pattern: 'error converting YAML to JSON: yaml'
            example: 'error converting YAML to JSON: yaml: line 12: did not find expected key'
            from: OpenShift 3.6 and 3.9; kubelet 1.17 and 1.23
          - pattern: invalid configuration for GroupVersionKind
            example: 'invalid configuration for GroupVersionKind /, Kind=: kind and apiVersion is mandatory information'
            from: kubeadm 1.23 and 1.34
        unless: ['no such file|existing bootstrap|no configuration has been provided']
      manifest:
        fatal: false
        lasting: false
        summary: The kubelet cannot read the static pod manifest {path}.
        remedy: Correct {path}, or move it out of that folder if it is a copy. The kubelet reads it again by itself.
        from: OpenShift 3.9 and 3.11; kubelet 1.17 to 1.34
        match:
          - pattern: (Can't|Could not) process manifest file.*?(?P<path>/[\w/.-]+\.(ya?ml|manifest|json))\b(?!\.)
            example:
              - 'Can''t process manifest file "/etc/kubernetes/manifests/etcd.yaml": couldn''t parse as pod'
              - '"Could not process manifest file" err="/etc/kubernetes/manifests/etcd.yaml: couldn''t parse as pod"'
            not: 'Can''t process manifest file "/etc/kubernetes/manifests/etcd.yaml.swp": couldn''t parse as pod'

  - id: inventory-invalid
    title: The inventory sets a variable that this installer rejects, or lacks one that it needs.
    remedy: Correct the variable that the quoted message names.
    decide: ansible-inventory --host {host}
    priority: 35
    lasting: true
    cleared_by: []
    details:
      variable:
        summary: "{variable} {problem}."
        remedy: "{fix:text}."
      removed:
        summary: "This installer stops on these variables, which it no longer takes: {variables}."
        remedy: Remove them from the inventory. {advice:text|}

  - id: slow-start
    title: The start timed out, nothing else was wrong, and the service then came up by itself.
    remedy: >-
      Nothing needs mending: resume the install. The nodedoctor.cluster.intercept callback waits such a start out.
    decide: systemctl status {unit}
    priority: 88
    confidence: likely

  - id: start-limit
    title: systemd has given up restarting the node. That is the result of a fault, and not its cause.
    severity: warning
    remedy: Once the cause is gone, run systemctl reset-failed {unit} && systemctl start {unit}.
    priority: 95
    fatal: true
    details:
      seen:
        match:
          - pattern: start request repeated too quickly for \S*(node|kubelet|master)
            example: start request repeated too quickly for origin-node.service
            from: systemd 219
          - pattern: (node|kubelet|master[\w-]*)\.service:? start request repeated too quickly
            example: 'kubelet.service: Start request repeated too quickly.'
            from: systemd 252
          - pattern: '\(Result: start-limit'
            example: 'Active: failed (Result: start-limit) since Mon 2019-03-04 05:06:07 UTC'
            from: systemd 219 and 252

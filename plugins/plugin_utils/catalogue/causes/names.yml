---
format: 1
causes:
  - id: hostname-mismatch
    title: Two names for one host disagree.
    remedy: Make `hostname` print the name that the installer or the certificate uses.
    decide: hostname; hostname -f; oc get nodes
    priority: 20
    lasting: true
    details:
      pod:
        summary: The installer{tag|} will wait for a pod that will never exist.
        remedy: "{fix:text}"
      node:
        summary: The installer{tag|} will wait for a node that will never register.
        remedy: "{fix:text}"
      some-tags:
        severity: warning
        confidence: likely
        summary: >-
          Some installer tags will wait for {awaited}, while the kubelet takes the name {taken}: {tags}.
        remedy: >-
          Set nodedoctor_installer_version to your exact tag to settle it. With every tag, this works: {fix:text}
      listed:
        summary: The installer asks for {asked}, but the cluster has {listed}.
        remedy: >-
          Use openshift-ansible 3.10.58-1 or later, which asks for the kubelet's own name. Or, on a host that has not
          registered, run hostnamectl set-hostname {wanted}. One that has would have to be installed anew.
      inventory:
        confidence: possible
        summary: The installer asks for the node {asked}, on a host that the inventory calls {listed}.
      certificate:
        summary: The kubelet's certificate is for the node {holder}, but the kubelet takes the name {taken}.
        remedy: >-
          Set the hostname back to {holder}. To keep the new name, the node has to join anew. On OpenShift, move
          {path|the kubelet's client certificate} and node.kubeconfig aside, and approve its new request. On a kubeadm
          worker, run kubeadm reset and join.
        match:
          - node "?(?P<holder>[\w.-]+)"? cannot modify node "?(?P<taken>[\w.-]+)
          - node "?(?P<holder>[\w.-]+)"? is not allowed to modify node "?(?P<taken>[\w.-]+)
          - node '(?P<holder>[\w.-]+)' cannot read '(?P<taken>[\w.-]+)', only its own Node
          - '"(?P<taken>[\w.-]+)" is forbidden: User "system:node:(?P<holder>[\w.-]+)".*can only access'
          - node "(?P<holder>[\w.-]+)" can only (create|update|delete) pods? .*with spec.nodeName set to itself

  - id: hostname-invalid
    title: The node's name is not one that Kubernetes accepts.
    remedy: >-
      Rename the host to at most 63 lower-case letters, digits, hyphens and dots: hostnamectl set-hostname NEW_NAME.
    decide: hostname
    priority: 10
    lasting: true
    details:
      name:
        summary: The node name {name}, from {origin}, {problem}.
        remedy: "{fix:text}"
      rejected:
        summary: Kubernetes rejects the name {name|of the node}.
        match:
          - 'Node "(?P<name>[^"]+)" is invalid:.*(metadata\.name|metadata\.labels: Invalid value: "(?P=name)")'
          - 'Node "(?P<name>[^"]+)" is invalid:.*must be no more than 63 characters'
          - 'spec\.nodeName: Invalid value: "(?P<name>[^"]+)"'
          - 'invalid pod: \[?metadata\.name: Invalid value: "(master|kube|etcd)-'
          - 'nodeRegistration\.name: Invalid value: "(?P<name>[^"]+)"'
          - '^name: Invalid value: "(?P<name>[^"]+)": a (lowercase RFC |DNS-)1123 subdomain'
          - 'ERROR Hostname\]: hostname "(?P<name>[^"]+)" .*(1123|must be)'
          - hostname "(?P<name>[^"]+)" a (lowercase RFC |DNS-)1123 subdomain
          - 'Hostname must consist of lower case alphanumeric characters'
          - '(openshift_hostname|openshift_kubelet_name_override) must be 63 characters or less'
      localhost:
        confidence: likely
        lasting: false
        cleared_by: []
        requires: [install-failed]
        summary: The node is called {name}, which no other host can reach it by.
        match:
          - Attempting to register node"? (node=")?(?P<name>localhost(\.localdomain)?)\b(?![.-])

  - id: hostname-duplicate
    title: Several hosts would register under one node name.
    remedy: Give each host its own name, with hostnamectl set-hostname.
    decide: ansible all -a hostname
    priority: 15
    lasting: true
    details:
      name:
        summary: "{count} hosts would register as the node {name}."
      joined:
        confidence: likely
        summary: The cluster already has a Ready node called {name}.
        remedy: Rename this host or, if it is that node being rebuilt, run kubectl delete node {name} first.
        match:
          - a Node with name "(?P<name>[^"]+)" and status "Ready" already exists

  - id: machine-id-duplicate
    title: Cloned hosts share a machine id, which some network plugins make MAC addresses from.
    severity: warning
    remedy: On all but one, run rm /etc/machine-id && systemd-machine-id-setup, and reboot.
    decide: ansible all -a 'cat /etc/machine-id'
    priority: 90

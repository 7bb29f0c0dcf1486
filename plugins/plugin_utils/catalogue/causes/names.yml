---
format: 1
causes:
  - id: hostname-mismatch
    title: Two names for one host disagree.
    remedy: Make `hostname` print the name that the installer or the certificate uses.
    decide: hostname; hostname -f; {client} get nodes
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
          On a host that has not registered, run hostnamectl set-hostname {wanted}. One that has would have to be
          installed anew, so there give the installer the name that it has.
      inventory:
        confidence: possible
        summary: The installer asks for the node {asked}, on a host that the inventory calls {listed}.
      certificate:
        summary: The kubelet's certificate is for the node {holder}, but the kubelet takes the name {taken|of another}.
        remedy: >-
          Run hostnamectl set-hostname {holder}, and restart the node. To keep the new name, the node has to join
          anew.
        match:
          - pattern: node "?(?P<holder>[\w.-]+)"? cannot modify node "?(?P<taken>[\w.-]+)
            example: 'nodes "b" is forbidden: node "a" cannot modify node "b"'
            from: OpenShift 3.9 and 3.11
          - pattern: node "?(?P<holder>[\w.-]+)"? is not allowed to modify node "?(?P<taken>[\w.-]+)
            example: 'nodes "b" is forbidden: node "a" is not allowed to modify node "b"'
            from: kube-apiserver 1.17 and 1.34
          - pattern: node '(?P<holder>[\w.-]+)' cannot read '(?P<taken>[\w.-]+)', only its own Node
            example: node 'a' cannot read 'b', only its own Node object
            from: kube-apiserver 1.34
          - pattern: '"(?P<taken>[\w.-]+)" is forbidden: User "system:node:(?P<holder>[\w.-]+)".*can only access'
            example: >-
              leases "b" is forbidden: User "system:node:a" cannot get resource "leases": can only access node lease
              with the same name
            from: kube-apiserver 1.17 and 1.34
          - pattern: node "(?P<holder>[\w.-]+)" can only (create|update|delete) pods? .*with spec.nodeName set to itself
            example: node "a" can only create pods with spec.nodeName set to itself
            from: OpenShift 3.9 and 3.11; kube-apiserver 1.17 and 1.34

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
          - pattern: 'Node "(?P<name>[^"]+)" is invalid:.*(metadata\.name|metadata\.labels: Invalid value: "(?P=name)")'
            example: 'Node "n_1" is invalid: metadata.name: Invalid value: "n_1"'
            not: 'Node "n1" is invalid: metadata.labels: Invalid value: "rack 4"'
            from: OpenShift 3.6 to 3.11; kube-apiserver 1.17 and 1.34
          - pattern: Node "(?P<name>[^"]+)" is invalid:.*must be no more than 63 characters
            example: 'Node "n1" is invalid: [must be no more than 63 characters]'
            from: OpenShift 3.6 to 3.11; kube-apiserver 1.17 and 1.34
          - pattern: 'spec\.nodeName: Invalid value: "(?P<name>[^"]+)"'
            example: 'spec.nodeName: Invalid value: "n_1"'
            from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
          - pattern: 'invalid pod: \[?metadata\.name: Invalid value: "(master|kube|etcd)-'
            example: 'invalid pod: [metadata.name: Invalid value: "kube-apiserver-n_1"'
            from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
          - pattern: 'nodeRegistration\.name: Invalid value: "(?P<name>[^"]+)"'
            example: 'nodeRegistration.name: Invalid value: "n_1"'
            from: kubeadm 1.17 to 1.34
          - pattern: '^name: Invalid value: "(?P<name>[^"]+)": a (lowercase RFC |DNS-)1123 subdomain'
            example: 'name: Invalid value: "n_1": a DNS-1123 subdomain must consist of lower case alphanumeric characters'
            from: kubeadm 1.17 to 1.34
          - pattern: 'ERROR Hostname\]: hostname "(?P<name>[^"]+)" .*(1123|must be)'
            example: '[ERROR Hostname]: hostname "n_1" a DNS-1123 subdomain must consist of lower case alphanumeric characters'
            from: kubeadm 1.17 to 1.34
          - pattern: hostname "(?P<name>[^"]+)" a (lowercase RFC |DNS-)1123 subdomain
            example: hostname "n_1" a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters
            from: kubeadm 1.17 to 1.34
      localhost:
        confidence: likely
        lasting: false
        cleared_by: []
        requires: [install-failed]
        summary: The node is called {name}, which no other host can reach it by.
        from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
        match:
          - pattern: Attempting to register node"? (node=")?(?P<name>localhost(\.localdomain)?)\b(?![.-])
            example: Attempting to register node localhost.localdomain
            not: Attempting to register node localhost-1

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
        remedy: Rename this host or, if it is that node being rebuilt, run {client} delete node {name} first.
        from: kubeadm 1.23 and 1.34
        match:
          - pattern: a Node with name "(?P<name>[^"]+)" and status "Ready" already exists
            example: a Node with name "n1" and status "Ready" already exists in the cluster

  - id: machine-id-duplicate
    title: Cloned hosts share a machine id, which some network plugins make MAC addresses from.
    severity: warning
    remedy: On all but one, run rm /etc/machine-id && systemd-machine-id-setup, and reboot.
    decide: ansible all -a 'cat /etc/machine-id'
    priority: 90

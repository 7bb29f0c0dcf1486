---
# What stops a phase of kubeadm init, join, certs or upgrade, once the pre-flight checks have passed.
format: 1
causes:
  - id: bootstrap-rejected
    priority: 38
    fatal: true
    cleared_by: [install-succeeded]
    details:
      kubeadm-cluster-info:
        summary: The API does not let a joining node read the ConfigMap cluster-info, which it asks for anonymously.
        remedy: >-
          On a control plane host, run kubeadm init phase bootstrap-token. It makes cluster-info and its role binding,
          which are absent if kubeadm init did not finish. If anonymous access is off on purpose, join with
          --discovery-file.
        decide: kubectl -n kube-public get configmap,rolebinding
        from: kubeadm 1.20 and 1.34, around the API's words
        match:
          - pattern: 'configmaps "cluster-info" (is forbidden: User "system:anonymous"|not found)'
            example: >-
              couldn't validate the identity of the API Server: configmaps "cluster-info" is forbidden: User
              "system:anonymous" cannot get resource
      kubeadm-config-forbidden:
        confidence: likely
        summary: The token is accepted, but may not read the ConfigMap kubeadm-config.
        remedy: >-
          On a control plane host, run kubeadm init phase upload-config all with the cluster's config. It makes that
          ConfigMap and its role binding. Then join with a token from kubeadm token create.
        from: kubeadm 1.20 and 1.34, around the API's words
        match:
          - pattern: 'configmaps "kubeadm-config" is forbidden: User "system:bootstrap:'
            example: >-
              unable to fetch the kubeadm-config ConfigMap: failed to get config map: configmaps "kubeadm-config" is
              forbidden: User "system:bootstrap:abcdef" cannot get

  - id: version-mismatch
    fatal: true
    cleared_by: [install-succeeded]
    details:
      kubeadm-kubelet-config:
        confidence: likely
        summary: >-
          This kubeadm asks for the ConfigMap {name}, which the cluster does not offer. It is of another minor version
          than the cluster.
        remedy: >-
          Run kubectl version on a control plane host, and install that version of kubeadm and the kubelet on {host|this
          host}. Then run kubeadm reset here, and join again.
        from: kubeadm 1.20 and 1.34, around the API's words
        match:
          - pattern: 'configmaps "(?P<name>kubelet-config(-1\.\d+)?)" is forbidden: User "system:bootstrap:'
            example: >-
              configmaps "kubelet-config-1.19" is forbidden: User "system:bootstrap:abcdef" cannot get resource
              "configmaps"
      kubeadm-upgrade-step:
        summary: kubeadm cannot go to {wanted} from the cluster's version in one step.
        remedy: >-
          Upgrade one minor version at a time, each with that version's kubeadm. kubeadm upgrade plan shows the next
          one.
        from: kubeadm 1.20 and 1.34
        match:
          - pattern: >-
              Specified version to (up|down)grade to "(?P<wanted>[^"]+)" is (too (high|low)|equal to or lower than the
              minimum)
            example: >-
              - Specified version to upgrade to "v1.31.0" is too high; kubeadm can upgrade only 1 minor version at a
              time
      kubeadm-upgrade-itself:
        summary: kubeadm is not of the version that it is to upgrade to, {wanted|the one asked for}.
        remedy: >-
          Install kubeadm {wanted|of that version} on {host|this host} first, and check it with kubeadm version. Each
          minor version has its own package repository.
        from: kubeadm 1.20 and 1.34
        match:
          - pattern: >-
              Specified version to upgrade to "(?P<wanted>[^"]+)" is (at least one minor release higher|higher than the
              kubeadm version)|Kubeadm version \S+ can only be used to upgrade to Kubernetes version
            example: >-
              - Specified version to upgrade to "v1.30.4" is higher than the kubeadm version "v1.30.1". Upgrade kubeadm
              first
      kubeadm-upgrade-kubelets:
        summary: Some kubelets, of {versions}, would be too old for the new control plane.
        remedy: Find them with kubectl get nodes, and bring them to the control plane's present version first.
        from: kubeadm 1.20 and 1.34
        match:
          - pattern: There are kubelets in this cluster that are too old that have these versions \[(?P<versions>[^\]]+)\]
            example: '- There are kubelets in this cluster that are too old that have these versions [v1.26.3]'
      kubeadm-coredns:
        summary: 'kubeadm cannot migrate CoreDNS: it does not know the running version, or a plugin in the Corefile.'
        remedy: >-
          Set the coredns Deployment back to the image that the cluster's release came with, and take the plugin out of
          the coredns ConfigMap. If you manage CoreDNS yourself, pass
          --ignore-preflight-errors=CoreDNSUnsupportedPlugins,CoreDNSMigration.
        from: kubeadm 1.20 and 1.34
        match:
          - pattern: ERROR CoreDNS(UnsupportedPlugins|Migration)\]
            example: "[ERROR CoreDNSUnsupportedPlugins]: start version '1.11.4' not supported"
            not:
              - "[WARNING CoreDNSUnsupportedPlugins]: start version '1.11.4' not supported"

  - id: config-invalid
    priority: 38
    cleared_by: [install-succeeded]
    details:
      kubeadm-no-endpoint:
        summary: The cluster was made without a controlPlaneEndpoint, so it cannot take a second control plane host.
        remedy: >-
          Set controlPlaneEndpoint to a load balancer's address with kubectl -n kube-system edit configmap
          kubeadm-config, and issue the API server's certificate again with that name. If the cluster is new, it is
          simpler to reset it and run kubeadm init with --control-plane-endpoint.
        from: kubeadm 1.20 and 1.34
        match:
          - pattern: that doesn't have a stable controlPlaneEndpoint address
            example: >-
              unable to add a new control plane instance to a cluster that doesn't have a stable controlPlaneEndpoint
              address
            not:
              - '* The cluster has a stable controlPlaneEndpoint address.'
      kubeadm-certificate-key:
        summary: The --certificate-key is not the one that the certificates were last uploaded with.
        remedy: >-
          Run kubeadm init phase upload-certs --upload-certs on a working control plane host, and join with the key that
          it prints.
        from: kubeadm 1.20 and 1.34
        match:
          - pattern: error decoding secret data with provided key|error decoding certificate key
            example: >-
              error downloading certs: error decoding secret data with provided key: cipher: message authentication
              failed

  - id: config-missing
    priority: 38
    cleared_by: [install-succeeded]
    details:
      kubeadm-shared-certificates:
        summary: >-
          The joining host did not get the cluster's shared certificates. Uploaded ones are deleted after two hours.
        remedy: >-
          Run kubeadm init phase upload-certs --upload-certs on a working control plane host, and join with the key that
          it prints as --certificate-key.
        match:
          - pattern: Secret "kubeadm-certs" was not found in the
            example: >-
              error downloading the secret: Secret "kubeadm-certs" was not found in the "kube-system" Namespace. This
              Secret might have expired.
            from: kubeadm 1.20 and 1.34
          - pattern: 'failure loading (certificate|key) for (CA|service account|front-proxy CA|etcd CA): .*no such file'
            example: >-
              failure loading certificate for CA: couldn't load the certificate file /etc/kubernetes/pki/ca.crt: open
              /etc/kubernetes/pki/ca.crt: no such file or directory
            from: kubeadm 1.20
        unless:
          - external CA
      kubeadm-external-ca:
        summary: >-
          The CA's certificate is there without its key, so kubeadm takes the CA to be external, and not all that it
          would have signed is there.
        remedy: >-
          If kubeadm is to sign, put ca.key beside ca.crt in /etc/kubernetes/pki. If ca.crt is left from a join, run
          kubeadm reset. With an external CA, supply the file that the quoted line names.
        from: kubeadm 1.20
        match:
          - pattern: invalid or incomplete external (front-proxy )?CA
            example: 'invalid or incomplete external CA: failure loading certificate for API server: no such file'
      kubeadm-admin-conf:
        summary: '{path} does not exist. Only a control plane host on which kubeadm init or join finished has it.'
        remedy: Run this command on a control plane host. On a worker, the upgrade is kubeadm upgrade node.
        from: kubeadm 1.20 and 1.34
        match:
          - pattern: 'failed to load admin kubeconfig: open (?P<path>\S+): no such file'
            example: 'failed to load admin kubeconfig: open /etc/kubernetes/admin.conf: no such file or directory'
      kubeadm-config-map:
        summary: The cluster has no ConfigMap kubeadm-config, from which kubeadm reads how it was set up.
        remedy: >-
          Run kubeadm init phase upload-config kubeadm on a control plane host, with --config and the file that the
          cluster was made from.
        from: kubeadm 1.20 and 1.34
        match:
          - pattern: >-
              the ConfigMap "kubeadm-config" in the \S+ namespace .*was not found|failed to get config map: configmaps
              "kubeadm-config" not found
            example: >-
              [upgrade/config] FATAL: the ConfigMap "kubeadm-config" in the kube-system namespace used for getting
              configuration information was not found
        unless:
          - '\[reset\]|\bW\d{4} '
      kubeadm-socket-annotation:
        summary: The node {node} lacks the annotation in which kubeadm keeps its runtime's socket.
        remedy: >-
          Run kubectl annotate node {node}
          kubeadm.alpha.kubernetes.io/cri-socket=unix:///run/containerd/containerd.sock, with your own runtime's socket.
        from: kubeadm 1.20 and 1.34
        match:
          - pattern: node (?P<node>\S+) doesn't have kubeadm\.alpha\.kubernetes\.io/cri-socket annotation
            example: >-
              failed to get node registration: node cp1 doesn't have kubeadm.alpha.kubernetes.io/cri-socket annotation
        unless:
          - '\[reset\]|\bW\d{4} '

  - id: hostname-mismatch
    details:
      kubeadm-node-gone:
        confidence: likely
        fatal: true
        cleared_by: [install-succeeded]
        summary: kubeadm looks for this host as the node {node}, and the cluster has none of that name.
        remedy: >-
          Compare kubectl get nodes with the name in the kubelet's client certificate. If the host was renamed, give it
          its old name back. If the node was deleted, restart the kubelet so that it registers again.
        from: kubeadm 1.20 and 1.34
        match:
          - pattern: 'failed to get corresponding node: nodes "(?P<node>[^"]+)" not found'
            example: >-
              unable to fetch the kubeadm-config ConfigMap: failed to get node registration: failed to get corresponding
              node: nodes "cp1" not found
        unless:
          - '\[reset\]'

  - id: leftover-state
    confidence: likely
    cleared_by: [install-succeeded]
    details:
      kubeadm-kubeconfig:
        priority: 34
        fatal: true
        summary: '{path} is left from an earlier cluster, with another CA or address.'
        remedy: >-
          If that cluster is not wanted, run kubeadm reset on {host|the host}. Otherwise move {path} aside, and kubeadm
          writes it anew.
        from: kubeadm 1.17 and 1.20
        match:
          - pattern: a kubeconfig file "(?P<path>[^"]+)" exists already but has got the wrong
            example: a kubeconfig file "/etc/kubernetes/admin.conf" exists already but has got the wrong CA cert
      kubeadm-kubelet-credential:
        summary: The kubelet started with the credentials of an earlier cluster, and the API refuses them.
        remedy: Run kubeadm reset on {host|the host}, check that /var/lib/kubelet/pki is empty, and run kubeadm again.
        from: kubeadm 1.20, around the API's words
        match:
          - pattern: 'error uploading crisocket: Unauthorized'
            example: 'error execution phase kubelet-start: error uploading crisocket: Unauthorized'

  - id: cert-wrong-san
    details:
      kubeadm-existing:
        priority: 35
        fatal: true
        cleared_by: [install-succeeded]
        summary: The {certificate} certificate that is already in /etc/kubernetes/pki does not cover {name}.
        remedy: >-
          Move that certificate and its key aside, and leave the CA's files. kubeadm then issues it with the names in
          its config.
        from: kubeadm 1.20 and 1.34
        match:
          - pattern: >-
              certificate (?P<certificate>[\w/-]+) is invalid: x509: certificate is valid for .*, not
              (?P<name>[\w.:-]*\w)
            example: >-
              error execution phase certs/apiserver: certificate apiserver is invalid: x509: certificate is valid for
              cp1, kubernetes, not lb.test

  - id: api-unreachable
    details:
      kubeadm-endpoint:
        confidence: likely
        priority: 64
        cleared_by: [install-succeeded]
        summary: kubeadm cannot reach the new API at the cluster's controlPlaneEndpoint.
        remedy: >-
          Check that the load balancer forwards to this host already. From 1.29, kube-vip on the first host must use
          /etc/kubernetes/super-admin.conf until init has finished. If the endpoint is right, see with crictl ps -a
          whether the API server stays up.
        from: kubeadm 1.34
        match:
          - pattern: >-
              could not bootstrap the admin user in file \S+ unable to create ClusterRoleBinding: .*(deadline|timeout|no
              route)
            example: >-
              could not bootstrap the admin user in file admin.conf: unable to create ClusterRoleBinding: client rate
              limiter Wait returned an error: context deadline exceeded

symptoms:
  - id: kubeadm-upgrade-health
    why: >-
      kubeadm upgrades only a cluster whose control plane nodes are Ready, and that can run a Job. kubectl get nodes and
      kubectl -n kube-system get events say why this one cannot.
    suspects: [cni-broken, image-pull]
    cleared_by: []
    quiet: 0
    from: kubeadm 1.20 and 1.34
    match:
      - pattern: 'ERROR CreateJob\]: Job \S+ in the namespace \S+ did not complete'
        example: '[ERROR CreateJob]: Job "upgrade-health-check" in the namespace "kube-system" did not complete in 15s'
      - pattern: 'there are NotReady control-planes in the cluster: \[(?P<at>[\w.-]+)'
        example: '[ERROR ControlPlaneNodesReady]: there are NotReady control-planes in the cluster: [cp2]'
    unless:
      - WARNING

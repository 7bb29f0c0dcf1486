---
format: 1
causes:
  - id: clock-skew
    title: A wrong clock makes a good certificate look not yet valid.
    remedy: "Set the time on every host: systemctl enable --now chronyd && chronyc makestep 1 3"
    decide: ansible all -a 'date -u'
    priority: 5
    details:
      offset:
        confidence: likely
        summary: The clock is {offset} {direction} {reference}, so fresh certificates will be refused.
      drift:
        severity: warning
        summary: The clock is {offset} {direction} {reference}.
      not-yet-valid:
        match:
          - pattern: current time \S+ is before \S+
            example: >-
              x509: certificate has expired or is not yet valid: current time 2024-01-01T00:00:00Z is before
              2024-01-01T08:00:00Z
            from: Go, as in kubelet 1.17 and 1.34
          - pattern: certificate is not (valid yet|yet valid)
            example:
              - 'failure loading ca certificate: the certificate is not valid yet'
              - verify error:num=9:certificate is not yet valid
            not: 'x509: certificate has expired or is not yet valid'
            from: kubeadm 1.17 to 1.34; OpenSSL, unverified
      etcd:
        confidence: likely
        severity: warning
        summary: The clocks of the etcd members differ by more than a second.
        match:
          - pattern: the clock difference against peer
            example: 'W | rafthttp: the clock difference against peer 8e9e05c52164694d is too high [4.2s > 1s]'
            from: etcd 3.2 to 3.4
          - pattern: prober found high clock drift
            example: '{"level":"warn","msg":"prober found high clock drift","clock-drift":"4.2s"}'
            from: etcd 3.4 to 3.6

  - id: cert-expired
    title: A certificate is past its end date.
    remedy: >-
      Check the host's date, then renew the certificate with the installer that made it and restart what uses it. A
      kubelet's own certificate is renewed apart from the control plane's.
    decide: date -u; openssl x509 -noout -dates -in {path|CERTIFICATE}
    priority: 6
    lasting: true
    details:
      file:
        summary: "{path|A certificate} expired on {date}."
      kubelet:
        summary: The kubelet's own client certificate expired on {date|a past date}.
        remedy: >-
          Renewing the control plane's certificates does not renew this one. Give the kubelet a current bootstrap
          kubeconfig, move its own kubeconfig and client certificate aside, restart it, and approve its request.
        from: OpenShift 3.9 and 3.11; kubelet 1.17 to 1.34
        match:
          - pattern: bootstrap client certificate.* is expired:? (?P<date>\d{4}-\d\d-\d\d)?
            example:
              - >-
                part of the existing bootstrap client certificate in /etc/kubernetes/kubelet.conf is expired: 2023-05-06
                07:08:09 +0000 UTC
              - 'Part of the existing bootstrap client certificate is expired: 2019-05-06 07:08:09 +0000 UTC'
          - pattern: currently active client certificate has expired
            example: The currently active client certificate has expired and the server is responsive, exiting.
      ended:
        summary: A certificate expired on {date|a past date}.
        match:
          - pattern: current time \S+ is after (?P<date>\d{4}-\d\d-\d\d)
            example: >-
              x509: certificate has expired or is not yet valid: current time 2024-03-01T00:00:00Z is after
              2024-02-01T00:00:00Z
            not: 'failed to pull image "r.test/a:1": x509: current time 2024-03-01T00:00:00Z is after 2024-02-01T00:00:00Z'
            from: Go, as in kubelet 1.17 and 1.34
          - pattern: certificate has expired(?! or)
            example: 'failure loading apiserver certificate: the certificate has expired'
            not: 'x509: certificate has expired or is not yet valid'
            from: kubeadm 1.17 to 1.34
        unless: ["pull(ing)? |resolve reference|CURLE|yum"]
      or-early:
        confidence: possible
        priority: 7
        summary: A certificate has expired, or a clock is wrong. The message does not say which.
        from: Go, as in kubelet 1.17 and 1.34
        match:
          - pattern: certificate has expired or is not yet valid
            example: 'Get https://m1.test:8443/api: x509: certificate has expired or is not yet valid'

  - id: cert-wrong-san
    title: A certificate does not cover the name or address that was dialled.
    remedy: Use a name that the certificate has, or issue it again with {name|that name} among its names.
    decide: openssl s_client -connect API_NAME:PORT </dev/null | openssl x509 -noout -text | grep DNS
    priority: 36
    lasting: true
    details:
      etcd:
        summary: etcd's certificate does not cover {name}.
        remedy: >-
          If the host's address has changed, put the old one back. Otherwise issue etcd's certificates again with
          {name} among their names, and restart etcd.
        match:
          - pattern: ':23(79|80)\b.*x509: certificate is valid for .*, not (?P<name>[\w.:-]*\w)'
            example: 'Get "https://10.1.0.9:2379/health": x509: certificate is valid for 10.1.0.4, 127.0.0.1, not 10.1.0.9'
            from: Go, as in kubelet 1.17 and 1.34
          - pattern: 'tls: "(?P<name>[^"]+)" does not match any of DNSNames'
            example: 'rejected connection from "10.1.0.9:51234" (error "tls: "10.1.0.9" does not match any of DNSNames ["m1"]")'
            from: etcd 3.2 to 3.6
      name:
        summary: A certificate does not cover {name|the name that was dialled}.
        match:
          - pattern: 'x509: certificate is valid for .*, not (?P<name>[\w.:-]*\w)'
            example: 'x509: certificate is valid for kubernetes, m1, not api.test'
            not: 'Get "https://n1:10250/stats": x509: certificate is valid for m1, not n1'
            from: Go, as in kubelet 1.17 and 1.34
          - pattern: 'x509: certificate is valid for '
            example: 'x509: certificate is valid for kubernetes, kubernetes.defau'
            from: Go, as in kubelet 1.17 and 1.34
          - pattern: 'x509: cannot validate certificate for (?P<name>\S+) because it doesn''t contain any IP SANs'
            example: "x509: cannot validate certificate for 10.1.0.9 because it doesn't contain any IP SANs"
            from: Go, as in kubelet 1.17 and 1.34
          - pattern: 'x509: certificate is not valid for any names'
            example: 'x509: certificate is not valid for any names, but wanted to match api.test'
            from: Go, as in kubelet 1.17 and 1.34
          - pattern: 'x509: certificate relies on legacy Common Name'
            example: 'x509: certificate relies on legacy Common Name field, use SANs instead'
            from: Go, as in kubelet 1.34
        unless: [":10250|webhook"]

  - id: cert-wrong-ca
    title: A certificate is signed by a CA that its peer does not trust.
    remedy: >-
      Replace the kubeconfig or certificate that is left from an earlier cluster or CA, and keep a copy. A worker gets
      new ones by joining again. Leave a master's CA files alone.
    decide: openssl verify -CAfile CLUSTER_CA CERTIFICATE
    priority: 37
    lasting: true
    details:
      client:
        quiet: 180
        summary: The client's kubeconfig does not trust the API's certificate. It is probably an earlier cluster's.
        remedy: >-
          Copy the cluster's current administrator kubeconfig over ~/.kube/config, root's too, and check that KUBECONFIG
          names no other. If that one fails as well, a proxy or load balancer answers in the API's place.
        from: kubectl 1.17 and 1.34
        match:
          - pattern: 'Unable to connect to the server: .*x509: certificate signed by unknown authority'
            example: 'Unable to connect to the server: x509: certificate signed by unknown authority'
      pinned:
        quiet: 180
        summary: The join command's CA hash is not this cluster's.
        remedy: Use a join command that this cluster has printed. The one in use is from an earlier or another cluster.
        from: kubeadm 1.17 to 1.34
        match:
          - pattern: cluster CA found in cluster-info ConfigMap is invalid
            example: cluster CA found in cluster-info ConfigMap is invalid
          - pattern: none of the public keys "\S+" are pinned
            example: none of the public keys "sha256:0a1b" are pinned
      unknown-authority:
        quiet: 180
        match:
          - pattern: 'x509: certificate signed by unknown authority'
            example: 'Get "https://api.test:6443/api/v1/nodes": x509: certificate signed by unknown authority'
            not: 'failed calling webhook "a.test": x509: certificate signed by unknown authority'
            from: Go, as in kubelet 1.17 and 1.34
          - pattern: 'crypto/rsa: verification error'
            example: 'possibly because of "crypto/rsa: verification error" while trying to verify candidate authority certificate'
            from: Go, as in kubelet 1.17 and 1.34
          - pattern: certificate \S+ is not signed by corresponding CA
            example: certificate apiserver is not signed by corresponding CA
            from: kubeadm 1.17 to 1.34
        unless: ["webhook|dl\\.k8s\\.io|storage\\.googleapis"]

  - id: bootstrap-rejected
    title: The API refuses the node's bootstrap credential, so no CSR is filed.
    remedy: Give the node a current bootstrap token or kubeconfig from this cluster, and join it again.
    decide: journalctl -u {unit} | grep -iE 'unauthorized|forbidden' | tail
    priority: 42
    lasting: true
    symptom_of: [cert-expired, clock-skew]
    cleared_by: [healthy, csr-filed]
    details:
      refused:
        match:
          - pattern: 'cannot create certificate signing request: (Unauthorized|the server has asked|.*is forbidden: User)'
            example: 'cannot create certificate signing request: Unauthorized'
            not: 'cannot create certificate signing request: Post "https://api.test:6443/apis": EOF'
            from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
          - pattern: Failed to connect to apiserver.*(the server has asked for the client to provide credentials|Unauthorized)
            example: 'Failed to connect to apiserver: the server has asked for the client to provide credentials'
            from: kubelet 1.17 to 1.34
          - pattern: token id "\w+" is invalid for this cluster or it has expired
            example: token id "abcdef" is invalid for this cluster or it has expired
            from: kubeadm 1.17 to 1.34
          - pattern: 'unable to fetch the kubeadm-config ConfigMap: .*Unauthorized'
            example: 'unable to fetch the kubeadm-config ConfigMap: failed to get config map: Unauthorized'
            from: kubeadm 1.17 to 1.34
      no-signature:
        confidence: likely
        summary: The cluster does not know the bootstrap token. It has expired, or is another cluster's.
        match:
          - pattern: could not find a JWS signature in the cluster-info ConfigMap
            example: could not find a JWS signature in the cluster-info ConfigMap for token ID "abcdef"
            from: kubeadm 1.23 and 1.34
          - pattern: cluster-info ConfigMap does not yet contain a JWS signature
            example: >-
              [discovery] The cluster-info ConfigMap does not yet contain a JWS signature for token ID "abcdef", will
              try again
            from: kubeadm 1.23

  - id: csr-pending
    title: A node's certificate request has not been approved.
    remedy: >-
      Find the node's request with {client} get csr, check that it is the node's own, and run
      {approver|kubectl} certificate approve {csr|REQUEST}
    decide: "{client} get csr"
    priority: 70
    symptom_of: [bootstrap-rejected, hostname-mismatch]
    details:
      client:
        summary: The node waits for its certificate request {csr} to be approved.
        remedy: On a master, run {approve:text} {csr}
      serving:
        summary: The request {csr} for the kubelet's serving certificate is pending, so logs and exec fail.
        remedy: On a master, run {approve:text} {csr}
      own:
        severity: warning
        summary: >-
          The request {csr} is this master's own, filed with its administrator's credential. The installer approves it
          when the nodes join.
        remedy: Resume the install, or run {approve:text} {csr}
      stranger:
        severity: warning
        summary: The request {csr}, for {name}, is pending, and no host that was reached holds its key.
        remedy: Do not approve it unless you know which machine made it.
      deadlock:
        confidence: likely
        summary: >-
          openshift-ansible {tag} waits for each node to start before the play that approves its certificate, and
          the node cannot start without it.
        remedy: Use openshift-ansible 3.10.0-0.21.0 or later. Longer timeouts cannot help.
      denied:
        summary: The node's certificate request was denied.
        remedy: >-
          See who denied it with {client} get csr -o yaml. If the node is yours, delete that request, restart the node
          service, and approve the new one.
        cleared_by: [healthy, past-bootstrap]
        from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
        match:
          - pattern: certificate signing request is (denied|not approved), reason
            example:
              - 'certificate signing request is denied, reason: KubectlDeny, message: denied'
              - 'certificate signing request is not approved, reason: KubectlDeny, message: denied'
      waiting:
        confidence: likely
        summary: The node asked for its certificate and then waited, as it does until the request is approved.
        quiet: 0
        cleared_by: [started, healthy, past-bootstrap]
        ruled_out_by: [bootstrap-blocked]
        match:
          - pattern: Using bootstrap kubeconfig to generate TLS client cert
            example: Using bootstrap kubeconfig to generate TLS client cert, key and kubeconfig file
            from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
          - pattern: Waiting for client certificate to be issued
            example: Waiting for client certificate to be issued
            from: kubelet 1.23 and 1.34
      anonymous:
        confidence: likely
        summary: The kubelet has asked for its certificate, and is anonymous until the request is approved.
        requires: [bootstraps-in-background]
        ruled_out_by: [bootstrap-blocked]
        from: OpenShift 3.6 to 3.11; kube-apiserver 1.17 and 1.34
        match:
          - pattern: (nodes|leases|csinodes|services)\b.*is forbidden:? User "system:anonymous" cannot
            example: 'nodes "n1" is forbidden: User "system:anonymous" cannot list resource "nodes"'
      unsigned:
        confidence: likely
        summary: The kubelet gave up waiting for its certificate request to be approved.
        cleared_by: [past-bootstrap]
        quiet: 1200
        from: OpenShift 3.9 and 3.11; kubelet 1.17 to 1.34
        match:
          - pattern: certificate request was not signed.*timed out waiting
            example: 'Certificate request was not signed: timed out waiting for the condition'
      listed:
        summary: Certificate requests from nodes are pending.
        cleared_by: [csr-issued]
        from: the table of get csr, as seen in public logs
        match:
          - pattern: \b(?P<csr>(node-)?csr-\S+) .*(system:node:|system:bootstrap:|node-bootstrapper|kubelet-bootstrap|system:admin).* Pending
            example: csr-7xk2p   4m   system:node:n1   Pending
            not: csr-7xk2p   4m   system:node:n1   Approved,Issued
          - pattern: \b(?P<csr>node-csr-\S+) .* Pending
            example: node-csr-Ab3   4m   installer   Pending
      no-serving-certificate:
        confidence: likely
        summary: The kubelet at {address} has no serving certificate, so logs and exec fail. Its request is probably pending.
        quiet: 120
        from: Go, as in kubelet 1.17 and 1.34
        match:
          - pattern: 'https://(?P<address>[\w.-]+):10250/.*remote error: tls: internal error'
            example: 'Error from server: Get "https://10.1.0.5:10250/containerLogs/a/b/c": remote error: tls: internal error'

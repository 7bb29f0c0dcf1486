---
format: 1
causes:
  - id: clock-skew
    title: A wrong clock makes a good certificate look not yet valid.
    remedy: "Set the time on every host: systemctl enable --now chronyd && chronyc makestep"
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
          - current time \S+ is before \S+
          - certificate is not (valid yet|yet valid)
      etcd:
        confidence: likely
        severity: warning
        summary: The clocks of the etcd members differ by more than a second.
        match: [the clock difference against peer, prober found high clock drift]

  - id: cert-expired
    title: A certificate is past its end date.
    remedy: >-
      Renew it. OpenShift: playbooks/redeploy-certificates.yml. kubeadm: kubeadm certs renew all (alpha certs before
      1.20), then restart the control plane pods. Neither renews a kubelet's own certificate, which takes a valid
      bootstrap kubeconfig and an approved CSR.
    decide: date -u; openssl x509 -noout -dates -in CERTIFICATE
    priority: 6
    lasting: true
    details:
      file:
        summary: "{path|A certificate} expired on {date}."
      ended:
        summary: A certificate expired on {date|a past date}.
        match:
          - bootstrap client certificate.* is expired:? (?P<date>\d{4}-\d\d-\d\d)?
          - current time \S+ is after (?P<date>\d{4}-\d\d-\d\d)
          - certificate has expired(?! or)
          - client certificate is expired
        unless: ["pull(ing)? |resolve reference|CURLE|yum"]
      or-early:
        confidence: possible
        priority: 7
        summary: A certificate has expired, or a clock is wrong. The message does not say which.
        match: [certificate has expired or is not yet valid]

  - id: cert-wrong-san
    title: A certificate does not cover the name or address that was dialled.
    remedy: Use a name that the certificate has, or issue it again with {name|that name} among its names.
    decide: openssl s_client -connect API_NAME:PORT </dev/null | openssl x509 -noout -text | grep DNS
    priority: 36
    lasting: true
    details:
      name:
        summary: A certificate does not cover {name|the name that was dialled}.
        match:
          - "x509: certificate is valid for .*, not (?P<name>[\\w.:-]*\\w)"
          - "x509: certificate is valid for "
          - "x509: cannot validate certificate for (?P<name>\\S+) because it doesn't contain any IP SANs"
          - "x509: certificate is not valid for any names"
          - 'tls: "(?P<name>[^"]+)" does not match any of DNSNames'
          - "x509: certificate relies on legacy Common Name"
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
      unknown-authority:
        quiet: 180
        match:
          - "x509: certificate signed by unknown authority"
          - "crypto/rsa: verification error"
          - cluster CA found in cluster-info ConfigMap is invalid
          - none of the public keys "\S+" are pinned
          - certificate \S+ is not signed by corresponding CA
        unless: ["webhook|dl\\.k8s\\.io|storage\\.googleapis"]

  - id: bootstrap-rejected
    title: The API refuses the node's bootstrap credential, so no CSR is filed.
    remedy: >-
      Give the node a current credential. OpenShift: copy the master's /etc/origin/master/bootstrap.kubeconfig to
      /etc/origin/node/. kubeadm: join with a token from kubeadm token create --print-join-command.
    decide: oc --config=/etc/origin/node/bootstrap.kubeconfig whoami
    priority: 42
    lasting: true
    symptom_of: [cert-expired, clock-skew]
    cleared_by: [healthy, csr-filed]
    details:
      refused:
        match:
          - "cannot create certificate signing request: (Unauthorized|the server has asked|.*is forbidden: User)"
          - Failed to connect to apiserver.*(the server has asked for the client to provide credentials|Unauthorized)
          - token id "\w+" is invalid for this cluster or it has expired
          - 'unable to fetch the kubeadm-config ConfigMap: .*Unauthorized'
      no-signature:
        confidence: likely
        summary: The cluster does not know the bootstrap token. It has expired, or is another cluster's.
        match:
          - could not find a JWS signature in the cluster-info ConfigMap
          - cluster-info ConfigMap does not yet contain a JWS signature

  - id: csr-pending
    title: A node's certificate request has not been approved.
    remedy: >-
      Find the node's request with {client|oc} get csr, check that it is the node's own, and approve that one.
    decide: "{client|oc} get csr"
    priority: 70
    symptom_of: [bootstrap-rejected, hostname-mismatch]
    details:
      client:
        summary: The node waits for its certificate request {csr} to be approved.
        remedy: "{approve:text} {csr}"
      serving:
        summary: The request {csr} for the kubelet's serving certificate is pending, so logs and exec fail.
        remedy: "{approve:text} {csr}"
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
      waiting:
        confidence: likely
        summary: The node asked for its certificate and then waited, as it does until the request is approved.
        remedy: >-
          Approve the node's own request, from {client|oc} get csr. openshift-ansible before 3.10.0-0.21.0 approves only
          after this start, so there use a later tag. Longer timeouts cannot help.
        quiet: 0
        cleared_by: [started, healthy, past-bootstrap]
        ruled_out_by: [bootstrap-blocked]
        match:
          - Using bootstrap kubeconfig to generate TLS client cert
          - Waiting for client certificate to be issued
      anonymous:
        confidence: likely
        summary: The kubelet has asked for its certificate, and is anonymous until the request is approved.
        requires: [bootstraps-in-background]
        ruled_out_by: [bootstrap-blocked]
        match:
          - (nodes|leases|csinodes|services)\b.*is forbidden:? User "system:anonymous" cannot
      unsigned:
        confidence: likely
        summary: The kubelet gave up waiting for its certificate request to be approved.
        cleared_by: [past-bootstrap]
        quiet: 1200
        match:
          - certificate request was not signed.*timed out waiting
      listed:
        summary: Certificate requests from nodes are pending.
        cleared_by: [csr-issued]
        match:
          - \b(?P<csr>(node-)?csr-\S+) .*(system:node:|system:bootstrap:|node-bootstrapper|kubelet-bootstrap|system:admin).* Pending
          - \b(?P<csr>node-csr-\S+) .* Pending

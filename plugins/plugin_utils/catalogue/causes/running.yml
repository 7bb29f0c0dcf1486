---
# What diagnose sees in a running cluster. No log line says these, so they have no patterns.
format: 1
causes:
  - id: api-unreachable
    details:
      balancer-down:
        summary: The masters answer, but the load balancer at {address} does not, so {count} host(s) cannot reach the API.
        remedy: >-
          Start the load balancer (systemctl restart haproxy, if it is that), and open its port. It has to pass TCP on
          to the masters, such as {master}.
      balancer-without-masters:
        summary: >-
          The load balancer at {address} takes connections but passes none on, though the masters answer, so {count}
          host(s) cannot reach the API.
        remedy: >-
          Correct the balancer's list of servers and its health check, and open the way from it to the masters. It has
          to pass TCP on to them, such as {master}.

  - id: port-blocked
    details:
      etcd-peer:
        summary: etcd on {target} listens on its peer port {port}, but {sources:text} cannot connect to it.
        remedy: Allow TCP port {port} from {sources:text} to {target}, in the firewalls of these hosts and between them.

  - id: etcd-unreachable
    details:
      member-down:
        confidence: proven
        summary: This host's etcd member is {state}.
        remedy: Run systemctl restart etcd. If it fails, journalctl -u etcd says why.
        symptom_of: [etcd-corrupt, etcd-membership, config-invalid, config-missing, port-in-use, disk-pressure, cert-expired]

  - id: etcd-membership
    details:
      no-leader:
        summary: This etcd member has no leader, so fewer than half of the members hear each other.
      dead-member:
        summary: etcd counts the member {member}, which does not answer and is no host of this run.
        remedy: >-
          If that host is gone for good, take a snapshot, find its id with etcdctl member list, and run etcdctl member
          remove with it. Otherwise start it.

  - id: cni-broken
    details:
      no-plugin:
        summary: The node {name} has been NotReady for {lasted}, and no network plugin runs in the cluster.
        remedy: Install the network plugin, or resume the install so that it does.
      not-ready:
        summary: The node {name} has been NotReady for {lasted}, because the network plugin has not set it up.
        remedy: >-
          Find the plugin's pod with {client|kubectl} get pods --all-namespaces --field-selector spec.nodeName={name},
          and read its log. If there is none, check the node's taints against the plugin's tolerations.
      crashing:
        priority: 61
        summary: The network plugin's pod {pod} keeps exiting.
        remedy: Read why with {client|kubectl} -n {namespace} logs --previous {pod}

  - id: cert-expired
    details:
      cluster:
        priority: 5
        summary: The cluster's own certificate {path} expired on {date}.
        remedy: >-
          Renew in this order: the CA if it is that, etcd's certificates, and the masters'. Restart etcd and the
          control plane. Only then give each kubelet a new credential.
      soon:
        severity: warning
        summary: "{path} will expire on {date}."
        remedy: Renew it before then, while the cluster still runs.

  - id: version-mismatch
    details:
      half-upgraded:
        summary: This master's API is at {old}, while another's is at {new}. An upgrade has not finished.
        remedy: Mend what stopped the upgrade, and finish it with the same version, {new}.
      kubelet:
        summary: The kubelet is at {kubelet}, which the API at {api} does not support.
        remedy: Bring the kubelet to the API's version. The control plane is upgraded first, one minor version at a time.
      kubelet-ahead:
        summary: This master's kubelet is at {kubelet}, and its API still at {api}. An upgrade may not have finished.
        remedy: Finish the upgrade to {kubelet}. If you meant none, bring the kubelet back to {api}.

  - id: drain-blocked
    details:
      held:
        summary: The node {node} is cordoned, and the disruption budget {budget} does not let its pod {pod} go.
        remedy: >-
          Give that pod's workload another ready replica on another node, or loosen the budget with {client|kubectl} -n
          {namespace} edit pdb {budget}

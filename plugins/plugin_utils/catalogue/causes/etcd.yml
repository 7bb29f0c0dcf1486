---
format: 1
causes:
  - id: etcd-unreachable
    title: The API server cannot reach etcd.
    remedy: >-
      Read etcd's own log, with {etcd_log|journalctl -u etcd or crictl logs}, and check that it listens on
      {address|the address that the API server dials}. Between hosts, the firewall has to let ports 2379 and 2380 through.
    decide: ss -lnt 'sport = :2379'; {etcd_log|journalctl -u etcd -n 50}
    priority: 50
    symptom_of: [image-pull, cert-expired, cert-wrong-ca, cert-wrong-san, clock-skew, port-in-use, disk-pressure, selinux,
                 etcd-membership, etcd-corrupt, node-address]
    cleared_by: [started]
    details:
      blocked:
        priority: 44
        summary: Connections to etcd at {address} do not get through.
        remedy: >-
          If the host at {address} is up, its firewall is in the way. Open ports 2379 and 2380 on every etcd host
          (firewall-cmd --permanent --add-port=2379-2380/tcp && firewall-cmd --reload), and in any security group. If it
          is gone for good, remove it with etcdctl member remove.
        quiet: 120
        symptom_of: [node-address]
        cleared_by: [started, etcd-peer-reached]
        from: Go, as in kubelet 1.17 and 1.34
        match:
          - pattern: 'dial tcp (?P<address>\S+:(2379|2380|4001)): (\w+: )?(no route to host|i/o timeout|network is unreachable)'
            example:
              - 'transport: Error while dialing dial tcp 10.1.0.5:2379: connect: no route to host'
              - 'health check for peer 8e9e05c52164694d could not connect: dial tcp 10.1.0.5:2380: i/o timeout'
            not: 'dial tcp 127.0.0.1:2379: i/o timeout'
        unless: ['probe failed|tcp (127\.0\.0\.1|\[::1\])']
      dial:
        summary: Nothing answers at etcd's address, {address|port 2379}.
        quiet: 120
        match:
          - pattern: 'dial tcp (?P<address>\S+:(2379|4001)): .*(connection refused|i/o timeout|no route to host)'
            example: 'dial tcp 10.1.0.4:2379: connect: connection refused'
            not: 'Liveness probe failed: dial tcp 127.0.0.1:2379: connect: connection refused'
            from: Go, as in kubelet 1.17 and 1.34
          - pattern: etcd cluster is unavailable or misconfigured
            example: 'client: etcd cluster is unavailable or misconfigured'
            from: etcd 3.2 to 3.6
          - pattern: could not reach etcd
            example: 'could not reach etcd: 501: All the given peers are not reachable'
            from: OpenShift 3.6 to 3.11
          - pattern: etcd cluster is not healthy
            example: 'error execution phase check-etcd: etcd cluster is not healthy: context deadline exceeded'
            from: kubeadm 1.17 to 1.34
          - pattern: '(?P<address>\S+:2379) is unhealthy: failed to (commit proposal|connect)'
            example: 'https://10.1.0.4:2379 is unhealthy: failed to commit proposal: context deadline exceeded'
            from: etcd 3.2 to 3.6
        unless: [probe]
      storage:
        fatal: true
        match:
          - pattern: Unable to create storage backend.*(context deadline|refused|timeout|dial)
            example: 'Unable to create storage backend: config (&{ /registry [https://m1:2379]}), err (context deadline exceeded)'
            from: OpenShift 3.6 to 3.11
          - pattern: 'error creating storage factory: context deadline exceeded'
            example: 'Error creating leases: error creating storage factory: context deadline exceeded'
            from: OpenShift 3.6 to 3.11; kube-apiserver 1.17 and 1.34
      no-members:
        confidence: likely
        summary: etcdctl gets no answer from etcd.
        from: etcd 3.3 to 3.6
        match:
          - pattern: 'failed to fetch endpoints from etcd cluster member list: context deadline exceeded'
            example: 'Error: failed to fetch endpoints from etcd cluster member list: context deadline exceeded'
      health:
        confidence: likely
        from: OpenShift 3.6 to 3.11; kube-apiserver 1.17 and 1.34
        match:
          - pattern: \[-\]etcd failed
            example: '[-]etcd failed: reason withheld'

  - id: etcd-membership
    title: etcd's members are not the ones that it is told to expect, or too few of them run.
    remedy: >-
      Compare etcdctl member list with the hosts that should run etcd. Start a member that is down, and remove one that
      is gone for good with etcdctl member remove. Take a snapshot first.
    decide: etcdctl member list -w table; etcdctl endpoint health --cluster
    priority: 46
    symptom_of: [cert-expired, cert-wrong-ca, cert-wrong-san, clock-skew]
    cleared_by: [started]
    details:
      other-cluster:
        lasting: true
        priority: 34
        summary: This member's data is that of another etcd cluster than its peers'.
        remedy: >-
          Find the odd member with etcdctl endpoint status -w json, which gives each one's cluster_id. Stop it, move its
          data folder aside, add it with etcdctl member add, and start it with the cluster state "existing".
        from: etcd 3.2 to 3.6
        match:
          - pattern: cluster ID mismatch
            example: 'E | rafthttp: request cluster ID mismatch (got 1a2b want 3c4d)'
      bootstrapped:
        fatal: true
        lasting: true
        summary: The cluster already knows this member, but the member has lost its data.
        remedy: >-
          On a healthy member, run etcdctl member remove {member|ID} and etcdctl member add. Then start this one with an
          empty data folder and the cluster state "existing".
        match:
          - pattern: member (?P<member>[0-9a-f]+) has already been bootstrapped
            example: 'C | etcdmain: member 8e9e05c52164694d has already been bootstrapped'
            from: etcd 3.2 to 3.6
          - pattern: tocommit\(\d+\) is out of range \[lastIndex\(0\)\]
            example: 'panic: tocommit(4021) is out of range [lastIndex(0)]. Was the raft log corrupted, truncated, or lost?'
            from: etcd 3.2 to 3.5
      removed:
        lasting: true
        summary: This member was removed from the cluster, and cannot come back with its old data.
        remedy: Move its data folder aside, add it again with etcdctl member add, and start it with the cluster state "existing".
        from: etcd 3.2 to 3.6
        match:
          - pattern: the member has been permanently removed from the cluster|data-dir used by this member must be removed
            example: 'E | etcdserver: the member has been permanently removed from the cluster'
      list-differs:
        fatal: true
        lasting: true
        summary: The members that this one is told to join are not those that the cluster has.
        remedy: >-
          Make --initial-cluster name exactly the members of etcdctl member list, with this one added by etcdctl member
          add. Remove a member that is gone with etcdctl member remove. Add one member at a time.
        from: etcd 3.2 to 3.6
        match:
          - pattern: member count is unequal|unmatched member while checking PeerURLs|error validating peerURLs
            example: 'error validating peerURLs {ClusterID:1a2b}: member count is unequal'
      nothing-to-join:
        fatal: true
        confidence: likely
        summary: This member is told to join a running cluster, and none of its peers answers.
        remedy: >-
          Start the other members, and open port 2380 to them. If the cluster is new, its state has to be "new", and not
          "existing".
        from: etcd 3.2 to 3.6
        match:
          - pattern: cannot fetch cluster info from peer urls
            example: 'cannot fetch cluster info from peer urls: could not retrieve cluster information from the given URLs'
      stale:
        confidence: likely
        summary: etcd lists a member at {address} that does not answer, so no other can join.
        remedy: >-
          If {address} is a host that was reset or removed, find its id with etcdctl member list on a healthy member,
          and run etcdctl member remove with it. If it should run, start it and open ports 2379 and 2380.
        from: kubeadm 1.17 to 1.34
        match:
          - pattern: failed to dial endpoint https://(?P<address>\S+):2379 with maintenance client
            example: >-
              etcd cluster is not healthy: failed to dial endpoint https://10.1.0.6:2379 with maintenance client:
              context deadline exceeded
            not: 'failed to dial endpoint https://127.0.0.1:2379 with maintenance client: context deadline exceeded'
        unless: ['//127\.0\.0\.1']
      change-refused:
        confidence: likely
        quiet: 120
        summary: etcd refuses a new member, because an earlier one is still listed or is not running.
        remedy: >-
          In etcdctl member list, find the member that is unstarted, a learner, gone, or at this host's address. Remove
          it with etcdctl member remove, and join again.
        from: etcd 3.2 to 3.6
        match:
          - pattern: >-
              etcdserver: (unhealthy cluster|re-configuration failed due to not enough started members|Peer URLs already
              exists|too many learner members)
            example:
              - 'Error: etcdserver: re-configuration failed due to not enough started members'
              - 'error creating local etcd static pod manifest file: etcdserver: unhealthy cluster'
      learner:
        confidence: likely
        requires: [etcd-join-failed]
        quiet: 0
        cleared_by: [install-succeeded]
        summary: The new etcd member never caught up with the leader, so it could not be promoted.
        remedy: >-
          Read the new member's own log, and check that the hosts reach each other on port 2380, at the addresses in
          etcdctl member list. Remove the learner with etcdctl member remove before you join again.
        from: etcd 3.4 to 3.6
        match:
          - pattern: 'etcdserver: can only promote a learner member which is in sync with leader'
            example: 'etcdserver: can only promote a learner member which is in sync with leader'
      no-quorum:
        confidence: likely
        priority: 49
        quiet: 60
        summary: etcd has no leader, because fewer than a majority of its members run and reach each other.
        remedy: >-
          Start the other members, and open port 2380 between them. If a majority is gone for good, restore a snapshot,
          or start one survivor with --force-new-cluster and add the rest again.
        from: etcd 3.2 to 3.6
        match:
          - pattern: 'failed to publish local member to cluster through raft|etcdserver: publish error: etcdserver: request timed out'
            example:
              - >-
                {"level":"warn","msg":"failed to publish local member to cluster through raft","error":"etcdserver:
                request timed out"}
              - 'E | etcdserver: publish error: etcdserver: request timed out'
          - pattern: 'etcdserver: no leader|etcd member \S+ has no leader'
            example: 'rpc error: code = Unavailable desc = etcdserver: no leader'

  - id: etcd-corrupt
    title: etcd cannot read its data.
    remedy: >-
      Keep a copy of the data folder. If the other members are healthy, remove this member, empty the folder and add
      the member again. If it is the only one, restore the last snapshot.
    decide: etcdctl endpoint status --cluster -w table; etcdctl alarm list
    priority: 12
    lasting: true
    fatal: true
    symptom_of: [disk-pressure]
    details:
      snapshot:
        summary: etcd's database is older than its log, or is missing. A power cut can leave it so.
        from: etcd 3.2 to 3.6
        match:
          - pattern: recovering backend from snapshot error|failed to recover v3 backend from snapshot
            example:
              - >-
                C | etcdserver: recovering backend from snapshot error: database snapshot file path error: snap:
                snapshot file doesn't exist
              - >-
                {"level":"panic","msg":"failed to recover v3 backend from snapshot","error":"failed to find database
                snapshot file"}
          - pattern: database file \(\S+\) of the backend is missing
            example: database file (/var/lib/etcd/member/snap/db) of the backend is missing
      log:
        summary: etcd's write-ahead log is damaged.
        match:
          - pattern: '\b(wal|walpb|snap): (crc mismatch|file not found|snapshot not found|max entry size limit exceeded)'
            example: 'C | etcdmain: walpb: crc mismatch'
            not: '{"level":"warn","msg":"failed to read a snap file","error":"snap: crc mismatch"}'
            from: etcd 3.2 to 3.6
          - pattern: read wal error \(.*\) and cannot be repaired|failed to read WAL, cannot be repaired
            example:
              - read wal error (unexpected EOF) and cannot be repaired
              - '{"level":"fatal","msg":"failed to read WAL, cannot be repaired"}'
            from: etcd 3.2 to 3.6
          - pattern: tocommit\(\d+\) is out of range \[lastIndex\([1-9]
            example: 'panic: tocommit(4021) is out of range [lastIndex(3988)]. Was the raft log corrupted, truncated, or lost?'
            from: etcd 3.2 to 3.5
        unless: ['"level":"warn"| W \| ']
      database:
        summary: etcd's database file is damaged.
        match:
          - pattern: (cannot open database at|"failed to open database").*(invalid database|checksum error|file size too small)
            example: 'C | backend: cannot open database at /var/lib/etcd/member/snap/db (invalid database)'
            not: 'C | backend: cannot open database at /var/lib/etcd/member/snap/db (permission denied)'
            from: etcd 3.2 to 3.4
          - pattern: 'etcdserver: corrupt cluster|found data inconsistency with peers|alarm:CORRUPT'
            example: '{"level":"fatal","error":"8e9e05c52164694d found data inconsistency with peers"}'
            from: etcd 3.3 to 3.6
      pages:
        confidence: likely
        summary: A database file is damaged. It is etcd's, unless the runtime printed this line.
        from: etcd 3.4
        match:
          - pattern: 'panic: (freepages: failed to get all reachable pages|invalid freelist page|page \d+ already freed)'
            example: 'panic: freepages: failed to get all reachable pages (page 412: multiple references)'

  - id: etcd-slow
    title: The disk or the network under etcd is too slow for it.
    remedy: >-
      Put etcd's data on an SSD that nothing else keeps busy, and give the host enough CPU. etcd needs 99 of 100 disk
      syncs to take under 10 ms.
    decide: iostat -x 5 3; etcdctl endpoint status --cluster -w table
    priority: 66
    confidence: likely
    # A sound cluster logs these now and then. They count once a request has failed for it.
    requires: [etcd-gave-up]
    cleared_by: []
    details:
      disk:
        summary: etcd's disk took {took} for one sync, and requests timed out.
        match:
          - pattern: sync duration of (?P<took>[\dm.]+s), expected less than
            example: 'W | wal: sync duration of 4.31s, expected less than 1s'
            from: etcd 3.2 to 3.4
          - pattern: slow fdatasync"?,? ?"?took"?[:=]"?(?P<took>[\dm.]+s)
            example: '{"level":"warn","msg":"slow fdatasync","took":"4.31s","expected-duration":"1s"}'
            from: etcd 3.4 to 3.6
      requests:
        priority: 67
        symptom_of: [etcd-membership, etcd-unreachable]
        summary: etcd took {took} over one request, and others timed out.
        match:
          - pattern: apply request took too long","took":"(?P<took>\d+(\.\d+)?s)
            example: '{"level":"warn","msg":"apply request took too long","took":"6.2s","expected-duration":"100ms"}'
            not: '{"level":"warn","msg":"apply request took too long","took":"120.5ms","expected-duration":"100ms"}'
            from: etcd 3.4 to 3.6
          - pattern: took too long \((?P<took>\d+(\.\d+)?s)\) to execute
            example: 'W | etcdserver: read-only range request "key:a" took too long (6.2s) to execute'
            from: etcd 3.3 and 3.4
      heartbeat:
        priority: 67
        summary: etcd's leader sends its heartbeats late, and requests timed out.
        from: etcd 3.2 to 3.6
        match:
          - pattern: failed to send out heartbeat on time
            example: >-
              {"level":"warn","msg":"leader failed to send out heartbeat on time; took too long, leader is overloaded
              likely from slow disk"}

  - id: disk-pressure
    details:
      etcd-quota:
        summary: etcd's database has reached its quota, so it refuses every write.
        remedy: Run etcdctl compact at the current revision, etcdctl defrag on each member, and etcdctl alarm disarm.
        decide: etcdctl alarm list; etcdctl endpoint status --cluster -w table
        from: etcd 3.2 to 3.6
        match:
          - pattern: 'mvcc: database space exceeded|alarm:NOSPACE'
            example: 'etcdserver: mvcc: database space exceeded'

symptoms:
  - id: etcd-timed-out
    why: etcd did not answer a request in time. The reason is in etcd's own log.
    suspects: [etcd-slow, etcd-membership]
    cleared_by: [started, healthy]
    quiet: 60
    from: etcd 3.2 to 3.6
    match:
      - pattern: 'etcdserver: request timed out'
        example: 'failed to update node lease, error: etcdserver: request timed out'

marks:
  - id: etcd-gave-up
    match:
      - pattern: 'etcdserver: (request timed out|leader changed)'
        example: 'rpc error: code = Unavailable desc = etcdserver: leader changed'
        from: etcd 3.4 to 3.6
      - pattern: leaderelection lost
        example: F0304 05:06:07.000000 1 controllermanager.go:279] leaderelection lost
        from: OpenShift 3.6 to 3.11; kube-controller-manager 1.17 and 1.34

  - id: etcd-peer-reached
    from: etcd 3.2 to 3.6
    match:
      - pattern: \bpeer ([0-9a-f]+ )?became active
        example: '{"level":"info","msg":"peer became active","peer-id":"8e9e05c52164694d"}'

  - id: etcd-join-failed
    from: kubeadm 1.17 to 1.34
    match:
      - pattern: error execution phase (control-plane-join/etcd|etcd-join)
        example: 'error execution phase control-plane-join/etcd: error creating local etcd static pod manifest file'

---
format: 1
causes:
  - id: etcd-membership
    title: etcd's members are not the ones that it is told to expect, or too few of them run.
    remedy: >-
      Compare etcdctl member list with the hosts that should run etcd. Start a member that is down, and remove one that
      is gone for good with etcdctl member remove. Take a snapshot first.
    decide: etcdctl member list -w table; etcdctl endpoint health --cluster
    priority: 46

  - id: etcd-corrupt
    title: etcd cannot read its data.
    remedy: >-
      Keep a copy of the data folder. If the other members are healthy, remove this member, empty the folder and add
      the member again. If it is the only one, restore the last snapshot.
    decide: etcdctl endpoint status --cluster -w table; etcdctl alarm list
    priority: 12
    lasting: true

  - id: etcd-slow
    title: The disk or the network under etcd is too slow for it.
    remedy: >-
      Put etcd's data on an SSD that nothing else keeps busy, and give the host enough CPU. etcd needs 99 of 100 disk
      syncs to take under 10 ms.
    decide: iostat -x 5 3; etcdctl endpoint status --cluster -w table
    priority: 66

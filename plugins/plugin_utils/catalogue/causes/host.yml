---
format: 1
causes:
  - id: swap
    title: Swap is on, and the kubelet refuses to run with it.
    remedy: Run swapoff -a, and comment out the swap line in /etc/fstab.
    decide: cat /proc/swaps
    priority: 18
    lasting: true
    details:
      refused:
        fatal: true
        match: [running with swap on]
        unless: [WARNING|will be a fatal error]
      warned:
        confidence: likely
        priority: 84
        requires: [kubelet-unhealthy]
        cleared_by: [install-succeeded]
        summary: kubeadm warned that swap is on, and then the kubelet did not come up.
        match:
          - WARNING.*running with swap on is not supported
          - 'WARNING Swap\]: swap is (enabled|supported for cgroup v2 only)'

  - id: cgroup-driver
    title: The kubelet and the runtime use different cgroup drivers.
    remedy: Use systemd for both, and restart the runtime and the node.
    decide: docker info | grep -i cgroup; grep -i cgroup /var/lib/kubelet/config.yaml /etc/containerd/config.toml
    priority: 19
    lasting: true
    details:
      differ:
        fatal: true
        summary: The kubelet uses the cgroup driver {kubelet|systemd or cgroupfs}, and {runtime|Docker} uses {driver|the other}.
        remedy: >-
          Set the runtime's driver to {kubelet|the kubelet's} (Docker: native.cgroupdriver; containerd: SystemdCgroup;
          CRI-O: cgroup_manager), and restart it.
        match:
          - 'cgroup driver: "(?P<kubelet>\w+)" is different from docker cgroup driver: "(?P<driver>\w+)"'
          - is different from docker cgroup driver
          - 'misconfiguration: kubelet cgroup driver'
      sandbox:
        cleared_by: [pod-started]
        match:
          - expected cgroupsPath to be of format "slice:prefix:name"
          - cgroup-parent for systemd cgroup should be a valid slice
          - (cri-o|crio) configured with (systemd|cgroupfs) cgroup manager, but (did not receive|received)
      warned:
        confidence: possible
        requires: [kubeadm-wait-failed]
        cleared_by: [install-succeeded]
        match: ['detected "cgroupfs" as the Docker cgroup driver']

  - id: cgroup-host-setup
    title: The host's cgroups do not suit the kubelet.
    remedy: Correct the host's cgroup mounts or kernel command line as the quoted line asks, and reboot.
    decide: stat -fc %T /sys/fs/cgroup; cat /proc/cgroups
    priority: 25
    lasting: true
    fatal: true
    details:
      v1:
        summary: The host uses cgroup v1, which kubelets from 1.35 refuse.
        remedy: Boot with systemd.unified_cgroup_hierarchy=1, or set failCgroupV1 to false for the kubelet.
        match:
          - kubelet is configured to not run on a host using cgroup v1
          - ERROR SystemVerification\].*cgroups? v1 support is deprecated
      v2:
        summary: The host uses cgroup v2, which kubelets before 1.19 cannot use.
        remedy: Boot with systemd.unified_cgroup_hierarchy=0.
        match:
          - (failed to run Kubelet|Failed to start ContainerManager).*mountpoint for \w+ not found
      controller:
        summary: "The kernel does not offer these cgroup controllers: {missing}."
        remedy: Enable them on the kernel command line (cgroup_enable=memory cgroup_memory=1), and reboot.
        match:
          - "missing (required )?cgroups: (?P<missing>[\\w ]+)"
          - "Following Cgroup subsystem not mounted: \\[?(?P<missing>[\\w ]+)"
        unless: [WARNING]
      accounting:
        summary: The kubelet's cpu and memory cgroups differ.
        remedy: Add CPUAccounting=true and MemoryAccounting=true to the kubelet's unit.
        match:
          - failed to run Kubelet.*cgroup hierarchy not unified
      old-systemd:
        summary: The host's systemd is too old for the kubelet's systemd cgroup driver.
        remedy: Update systemd, and restart the node.
        match:
          - Failed to start ContainerManager.*(Cannot set property|Delegation not available)
      manager:
        match:
          - Failed to start ContainerManager.*(cgroup|\.slice|QOS containers)
          - failed to run Kubelet.*(cgroup-root \S+ doesn't exist|failed to get mounted cgroup|mountpoint for)

  - id: kernel-setting
    title: A kernel module or setting that the cluster needs is missing.
    remedy: Load the module or set the value that the quoted line names, and make it last in /etc/sysctl.d/.
    decide: sysctl net.ipv4.ip_forward net.bridge.bridge-nf-call-iptables
    priority: 33
    lasting: true
    details:
      bridge:
        summary: Bridged traffic does not pass through iptables, because br_netfilter is not loaded or is turned off.
        remedy: >-
          Run modprobe br_netfilter && sysctl -w net.bridge.bridge-nf-call-iptables=1, and add both to
          /etc/modules-load.d/ and /etc/sysctl.d/.
        match:
          - bridge-nf-call-ip6?tables (contents are not set to 1|does not exist)
          - "bridge-nf-call-ip6?tables: no such file or directory"
        unless: [WARNING]
      forward:
        summary: IP forwarding is off.
        remedy: Run sysctl -w net.ipv4.ip_forward=1, and add it to /etc/sysctl.d/.
        match:
          - forward(ing)? contents are not set to 1
          - net/ipv4/ip_forward=0, it must be set to 1
        unless: [WARNING]
      other:
        fatal: true
        decide: uname -r; lsmod; sysctl -a
        match:
          - Failed to start ContainerManager.*(invalid kernel flag|open /proc/sys/)
          - '(msg"?:|stderr"?:|ERROR).*modprobe: FATAL: Module (br_netfilter|overlay|ip_vs\w*|nf_conntrack|openvswitch) not found'
          - "ERROR SystemVerification\\]: (unsupported kernel release|unexpected kernel config|kernel release)"

  - id: disk-pressure
    title: A full disk stops or evicts pods.
    remedy: Free space under /var, or enlarge it. df -h and df -i show which file system is full.
    decide: df -h /var /var/lib; df -i /var /var/lib
    priority: 8
    details:
      full:
        summary: "{path} has {free} MB free, of {size} MB."
        remedy: Free space on {path}, or enlarge it.
      node:
        summary: The node reports DiskPressure.
      no-space:
        cleared_by: [started]
        match: [no space left on device, No usable temporary directory found]
        unless: [inotify|cgroup|watch]
      evicting:
        cleared_by: []
        match:
          - (attempting|must evict pod\(s\)) to reclaim"? (resourceName=")?(ephemeral-storage|nodefs|imagefs|inodes)
          - "node (had condition|was low on resource): \\[?(DiskPressure|ephemeral-storage|nodefs|imagefs)"
          - Failed to admit pod.*DiskPressure
          - kubelet has disk pressure

  - id: selinux
    title: SELinux denies a service something that it needs.
    remedy: >-
      Restore the file's label with restorecon -Rv on its folder, and update container-selinux. Leave SELinux enforcing.
    decide: ausearch -m avc -ts recent
    priority: 48
    confidence: likely
    details:
      denied:
        summary: SELinux denied {program} an access.
        requires: [permission-denied]
        cleared_by: []
        match:
          - 'avc: +denied .*comm="(?P<program>systemd|etcd|openshift\S*|hyperkube|kube\S*|docker\S*|runc\S*|crio|dnsmasq|ovs\S*)"'
          - SELinux is preventing \S*?(?P<program>etcd|openshift|hyperkube|kubelet|docker|runc|crio|dnsmasq)
        unless: [permissive=1]

  - id: leftover-state
    title: Files from an earlier cluster, or an earlier try, are still on the host.
    remedy: If that cluster is not wanted, run kubeadm reset on this host. It deletes the host's etcd data and certificates.
    decide: ls /etc/kubernetes /etc/kubernetes/manifests /var/lib/etcd
    priority: 80
    details:
      files:
        confidence: likely
        summary: "kubeadm will refuse to run over what an earlier cluster left: {paths}."
      seen:
        confidence: possible
        cleared_by: [install-succeeded]
        match: ['ERROR (File|Dir)Available--\S+\]']

  - id: host-unreachable
    title: Ansible cannot reach or log in to the host.
    remedy: Check the host's address, SSH key and sudo rights with ansible {host} -m ping.
    decide: ansible all -m ping
    priority: 92
    details:
      connection:
        summary: "Ansible cannot reach the host: {why}"
      module:
        summary: "Ansible cannot run a module on the host: {why}"
        remedy: Check Python and sudo on the host, with ansible {host} -m ping.
      seen:
        cleared_by: []
        match:
          - '\]: UNREACHABLE!'
          - 'Failed to connect to the host via ssh: .*(Permission denied|timed out|No route|refused|resolve|verification)'
          - '(msg"?:|FAILED!).*(Missing sudo password|sudo: a password is required|Incorrect sudo password)'
          - Timeout \(\d+s\) waiting for privilege escalation prompt

  - id: resource-limit
    title: A limit of the kernel, or of a process, is used up.
    remedy: Raise the limit that the quoted line names, or stop what uses it up, and restart the service.
    decide: sysctl fs.inotify fs.file-nr kernel.pid_max net.netfilter.nf_conntrack_count
    priority: 9

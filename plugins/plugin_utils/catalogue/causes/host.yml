---
format: 1
causes:
  - id: swap
    title: Swap is on, and the kubelet refuses to run with it.
    remedy: >-
      Run swapoff -a, and comment out the swap line in /etc/fstab. If swap is back after a reboot, mask the unit that
      systemctl --type swap lists.
    decide: cat /proc/swaps
    priority: 18
    lasting: true
    details:
      refused:
        fatal: true
        from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34; kubeadm 1.17
        match:
          - pattern: running with swap on
            example: 'failed to run Kubelet: running with swap on is not supported, please disable swap'
            not: W0304 05:06:07.000000 42 a.go:1] Running with swap on is not supported, please disable swap!
        unless: [WARNING|will be a fatal error]
      warned:
        confidence: likely
        priority: 84
        requires: [kubelet-unhealthy]
        cleared_by: [install-succeeded]
        summary: kubeadm warned that swap is on, and then the kubelet did not come up.
        match:
          - pattern: WARNING.*running with swap on is not supported
            example: '[WARNING Swap]: running with swap on is not supported. Please disable swap'
            from: kubeadm 1.17
          - pattern: 'WARNING Swap\]: swap is (enabled|supported for cgroup v2 only)'
            example:
              - '[WARNING Swap]: swap is enabled; production deployments should disable swap'
              - '[WARNING Swap]: swap is supported for cgroup v2 only'
            from: kubeadm 1.23 and 1.34

  - id: cgroup-driver
    title: The kubelet and the runtime use different cgroup drivers.
    remedy: >-
      Use systemd for both: cgroupDriver in {kubelet_config|the kubelet's config}, and the runtime's own setting
      (containerd: SystemdCgroup = true; Docker: native.cgroupdriver; CRI-O: cgroup_manager). Restart both.
    decide: >-
      docker info | grep -i cgroup; containerd config dump | grep SystemdCgroup; journalctl -u {unit} | grep -i
      'cgroup.\?driver'
    priority: 19
    lasting: true
    details:
      differ:
        fatal: true
        summary: The kubelet uses the cgroup driver {kubelet|systemd or cgroupfs}, and {runtime|Docker} uses {driver|the other}.
        remedy: >-
          Set the runtime's driver to {kubelet|the kubelet's}, and restart it. Docker: "exec-opts":
          ["native.cgroupdriver={kubelet|systemd}"] in /etc/docker/daemon.json. containerd: SystemdCgroup in
          /etc/containerd/config.toml. CRI-O: cgroup_manager.
        from: OpenShift 3.6 to 3.11; kubelet 1.17 and 1.23
        match:
          - pattern: 'cgroup driver: "(?P<kubelet>\w+)" is different from docker cgroup driver: "(?P<driver>\w+)"'
            example: 'kubelet cgroup driver: "systemd" is different from docker cgroup driver: "cgroupfs"'
          - pattern: is different from docker cgroup driver
            example: '"systemd" is different from docker cgroup driver: "cgr'
          - pattern: 'misconfiguration: kubelet cgroup driver'
            example: 'misconfiguration: kubelet cgroup driver: "sys'
      sandbox:
        cleared_by: [pod-started]
        match:
          - pattern: expected cgroupsPath to be of format "slice:prefix:name"
            example: 'runc create failed: expected cgroupsPath to be of format "slice:prefix:name" for systemd cgroups'
            from: runc 1.1
          - pattern: cgroup-parent for systemd cgroup should be a valid slice
            example: cgroup-parent for systemd cgroup should be a valid slice named as "xxx.slice"
            from: Docker 1.13 and 20.10
          - pattern: (cri-o|crio) configured with (systemd|cgroupfs) cgroup manager, but (did not receive|received)
            example: 'cri-o configured with systemd cgroup manager, but did not receive slice as parent: /kubepods/burstable'
            from: CRI-O 1.11 and 1.33
      warned:
        confidence: possible
        requires: [kubeadm-wait-failed]
        cleared_by: [install-succeeded]
        from: kubeadm 1.17
        match:
          - pattern: detected "cgroupfs" as the Docker cgroup driver
            example: '[WARNING IsDockerSystemdCheck]: detected "cgroupfs" as the Docker cgroup driver.'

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
        remedy: >-
          Boot with systemd.unified_cgroup_hierarchy=1, or set failCgroupV1 to false in
          {kubelet_config|the kubelet's config}. A --fail-cgroupv1 flag wins over that, so remove any.
        match:
          - pattern: kubelet is configured to not run on a host using cgroup v1
            example: kubelet is configured to not run on a host using cgroup v1
            from: kubelet 1.34
          - pattern: ERROR SystemVerification\].*cgroups? v1 support is deprecated
            example: '[ERROR SystemVerification]: cgroups v1 support is deprecated and will be removed in a future release'
            from: kubeadm 1.35, unverified
      v2:
        summary: The host uses cgroup v2, which kubelets before 1.19 and Docker before 20.10 cannot use.
        remedy: Boot with systemd.unified_cgroup_hierarchy=0.
        match:
          - pattern: (failed to run Kubelet|Failed to start ContainerManager).*mountpoint for \w+ not found
            example: 'failed to run Kubelet: mountpoint for cpu not found'
            from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
          - pattern: "(Error starting daemon|failed to start daemon): Devices cgroup isn't mounted"
            example: "failed to start daemon: Devices cgroup isn't mounted"
            from: Docker 1.13 and 20.10
      controller:
        summary: "The kernel does not offer these cgroup controllers: {missing}."
        remedy: >-
          Enable them on the kernel command line, and reboot. For memory that is cgroup_enable=memory cgroup_memory=1,
          which a Raspberry Pi takes in /boot/firmware/cmdline.txt or /boot/cmdline.txt.
        match:
          - pattern: 'missing (required )?cgroups: (?P<missing>[\w ]+)'
            example:
              - '[ERROR SystemVerification]: missing required cgroups: memory'
              - '[ERROR SystemVerification]: missing cgroups: memory'
            not: '[WARNING SystemVerification]: missing optional cgroups: hugetlb'
            from: kubeadm 1.17 to 1.34
          - pattern: 'Following Cgroup subsystem not mounted: \[?(?P<missing>[\w ]+)'
            example: 'system validation failed - Following Cgroup subsystem not mounted: [memory]'
            from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
          - pattern: 'Failed to start ContainerManager.*has some missing controllers: (?P<missing>[\w, ]+)'
            example: '"Failed to start ContainerManager" err="cgroup [kubepods] has some missing controllers: cpuset"'
            from: kubelet 1.23 and 1.34
        unless: [WARNING]
      accounting:
        summary: The kubelet's cpu and memory cgroups differ.
        remedy: Add CPUAccounting=true and MemoryAccounting=true to the kubelet's unit.
        from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
        match:
          - pattern: failed to run Kubelet.*cgroup hierarchy not unified
            example: 'failed to run Kubelet: cpu and memory cgroup hierarchy not unified'
      old-systemd:
        summary: The host's systemd is too old for the kubelet's systemd cgroup driver.
        remedy: Update systemd, and restart the node.
        from: systemd 219 and 252
        match:
          - pattern: Failed to start ContainerManager.*(Cannot set property|Delegation not available)
            example: >-
              Failed to start ContainerManager failed to initialize top level QOS containers: Cannot set property
              TasksAccounting
      manager:
        match:
          - pattern: Failed to start ContainerManager.*(cgroup|\.slice|QOS containers)
            example: >-
              Failed to start ContainerManager failed to initialize top level QOS containers: root container [kubepods]
              doesn't exist
            from: OpenShift 3.9 and 3.11; kubelet 1.17 to 1.34
          - pattern: failed to run Kubelet.*(cgroup-root \S+ doesn't exist|failed to get mounted cgroup|mountpoint for)
            example: 'failed to run Kubelet: failed to get mounted cgroup subsystems: no mounts'
            from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
          - pattern: Failed to start ContainerManager.*system validation failed - wrong number of fields
            example: Failed to start ContainerManager system validation failed - wrong number of fields (expected 6, got 7)
            from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34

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
          - pattern: bridge-nf-call-ip6?tables (contents are not set to 1|does not exist)
            example: /proc/sys/net/bridge/bridge-nf-call-iptables contents are not set to 1
            from: kubeadm 1.17 to 1.34
          - pattern: 'bridge-nf-call-ip6?tables: no such file or directory'
            example: 'Failed to check br_netfilter: stat /proc/sys/net/bridge/bridge-nf-call-iptables: no such file or directory'
            from: flannel 0.27
        unless: [WARNING|level=warn|failed to set sysctl]
      forward:
        summary: IP forwarding is off.
        remedy: Run sysctl -w net.ipv4.ip_forward=1, and add it to /etc/sysctl.d/.
        match:
          - pattern: forward(ing)? contents are not set to 1
            example: /proc/sys/net/ipv4/ip_forward contents are not set to 1
            from: kubeadm 1.17 to 1.34
          - pattern: net/ipv4/ip_forward=0, it must be set to 1
            example: net/ipv4/ip_forward=0, it must be set to 1
            from: OpenShift 3.9 and 3.11
        unless: [WARNING]
      protected:
        fatal: true
        summary: The kubelet may not change kernel settings here, and {setting} is not {value}.
        remedy: >-
          Run sysctl -w {setting}={value}, do the same for any other that the quoted line names, and add them to
          /etc/sysctl.d/.
        from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
        match:
          - pattern: 'invalid kernel flag: (?P<setting>[\w/]+), expected value: (?P<value>\d+)'
            example: >-
              Failed to start ContainerManager invalid kernel flag: vm/overcommit_memory, expected value: 1, actual
              value: 0
      container:
        fatal: true
        summary: The kubelet cannot use {path}. The host is probably a container, such as LXC.
        remedy: >-
          Use a virtual machine. Or make the container privileged, mount /proc and /sys writable in it, and give it
          /dev/kmsg.
        match:
          - pattern: '(failed to (run|create) Kubelet|Failed to start OOM watcher).*open (?P<path>/dev/kmsg): '
            example: 'failed to run Kubelet: failed to create kubelet: open /dev/kmsg: no such file or directory'
            from: kubelet 1.17 to 1.34
          - pattern: 'Failed to start ContainerManager.*open (?P<path>/proc/sys/\S+): (read-only file system|permission denied)'
            example: 'Failed to start ContainerManager open /proc/sys/kernel/panic: read-only file system'
            from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
      connection-table:
        fatal: true
        summary: kube-proxy may not set the size of the kernel's table of connections. The host is probably a container.
        remedy: Set kube-proxy's conntrack.maxPerCore to 0, and size that table on the outer host.
        from: Go, as in kubelet 1.17 and 1.34
        match:
          - pattern: >-
              (\bF\d{4} |command failed|Error running ProxyServer).*(nf_conntrack_max|nf_conntrack/parameters/hashsize):
              (permission denied|operation not supported|read-only)
            example: 'F0304 05:06:07.000000 1 server.go:495] open /proc/sys/net/netfilter/nf_conntrack_max: permission denied'
            not: >-
              E0304 05:06:07.000000 1 a.go:1] Failed to set sysctl: open /proc/sys/net/netfilter/nf_conntrack_max:
              permission denied
      module:
        fatal: true
        summary: The running kernel has no module {module}.
        remedy: >-
          If the kernel was updated since the last boot, reboot. Otherwise install the package with its extra modules
          (kernel-modules-extra, linux-modules-extra), and check with modprobe {module}.
        decide: uname -r; ls /lib/modules
        from: kmod 30
        match:
          - pattern: '(msg"?:|stderr"?:|ERROR).*modprobe: FATAL: Module (?P<module>br_netfilter|overlay|ip_vs\w*|nf_conntrack|openvswitch)\b(?!_) not found'
            example: '"msg": "modprobe: FATAL: Module br_netfilter not found in directory /lib/modules/5.4.0"'
            not: '"msg": "modprobe: FATAL: Module nf_conntrack_ipv4 not found in directory /lib/modules/5.4.0"'
      other:
        fatal: true
        decide: uname -r; lsmod; sysctl -a
        match:
          - pattern: Failed to start ContainerManager.*(invalid kernel flag|open /proc/sys/)
            example: 'Failed to start ContainerManager open /proc/sys/kernel/keys/root_maxkeys: no such file or directory'
            from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
          - pattern: 'ERROR SystemVerification\]: unexpected kernel config'
            example: '[ERROR SystemVerification]: unexpected kernel config: CONFIG_CGROUP_PIDS'
            from: kubeadm 1.17 to 1.34

  - id: resource-limit
    title: A limit of the kernel, or of a process, is used up.
    remedy: Raise the limit that the quoted line names, or stop what uses it up, and restart the service.
    decide: sysctl fs.inotify fs.file-nr kernel.pid_max net.netfilter.nf_conntrack_count
    priority: 9
    cleared_by: [started, healthy]
    details:
      inotify-instances:
        summary: The host has no inotify instances left.
        remedy: Run sysctl -w fs.inotify.max_user_instances=8192, add it to /etc/sysctl.d/, and restart the service.
        match:
          - pattern: inotify_init1?:? too many open files
            example: 'Failed to start cAdvisor inotify_init: too many open files'
            from: kubelet 1.17 to 1.34
          - pattern: (fsnotify|(creat\w+|start\w*) (\w+ )?watcher|inotify).*too many open files
            example: 'failed to create fsnotify watcher: too many open files'
            not: 'Failed to allocate directory watch: Too many open files'
            from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34; containerd 1.4 to 2.1
      inotify-watches:
        summary: The host has no inotify watches left. The disk is not full.
        remedy: Run sysctl -w fs.inotify.max_user_watches=1048576, add it to /etc/sysctl.d/, and restart the service.
        from: kubelet 1.17 to 1.34
        match:
          - pattern: inotify_add_watch.*no space left on device
            example: 'Failed to start cAdvisor inotify_add_watch /sys/fs/cgroup/cpu: no space left on device'
      files:
        confidence: likely
        quiet: 120
        summary: A process has used up its open files.
        remedy: Raise LimitNOFILE in the service's unit, and fs.file-max if that is reached too, and restart the service.
        from: Go, as in kubelet 1.17 and 1.34
        match:
          - pattern: '(accept4?|socket|pipe2?|open /\S+): too many open files'
            example: 'accept tcp [::]:2379: accept4: too many open files'
      processes:
        confidence: likely
        quiet: 120
        summary: No more processes or threads can be started.
        remedy: >-
          Find what has so many with ps -eo nlwp,comm --sort=-nlwp | head. Then stop it, or raise kernel.pid_max and the
          unit's TasksMax.
        from: Go, as in kubelet 1.17 and 1.34
        match:
          - pattern: 'runtime: failed to create new OS thread|pthread_create failed: Resource temporarily unavailable'
            example: 'runtime: failed to create new OS thread (have 12 already; errno=11)'
          - pattern: 'fork/exec \S+: resource temporarily unavailable'
            example: 'fork/exec /usr/bin/runc: resource temporarily unavailable'
      connections:
        confidence: likely
        quiet: 120
        summary: The kernel's table of connections is full, so it drops packets.
        remedy: Raise net.netfilter.nf_conntrack_max, and kube-proxy's conntrack.maxPerCore, which overwrites it.
        from: Linux, unverified
        match:
          - pattern: 'nf_conntrack: table full, dropping packet'
            example: 'kernel: nf_conntrack: table full, dropping packet'
      keys:
        summary: The kernel's keyring quota is used up, so no container can start. The disk is not full.
        remedy: Raise kernel.keys.maxkeys and kernel.keys.maxbytes, on the outer host if this one is a container.
        from: runc 1.1
        match:
          - pattern: 'create session key: disk quota exceeded'
            example: 'unable to join session keyring: unable to create session key: disk quota exceeded'
      cgroups:
        confidence: likely
        summary: The kernel cannot make another memory cgroup. RHEL 7's kernels leak them.
        remedy: Reboot with cgroup.memory=nokmem on the kernel command line, after updating the kernel.
        from: Go, as in kubelet 1.17 and 1.34
        match:
          - pattern: mkdir /sys/fs/cgroup/memory/\S+ (no space left on device|cannot allocate memory)
            example: 'mkdir /sys/fs/cgroup/memory/kubepods/pod1: cannot allocate memory'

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
        remedy: Free space on the file system that holds {path|/var}, or enlarge it. df -h and df -i show what is full.
        match:
          - pattern: '(write|open|mkdir) (?P<path>/[\w/.@-]+): no space left on device'
            example: 'write /var/lib/containerd/tmp/a: no space left on device'
            from: Go, as in kubelet 1.17 and 1.34
          - pattern: no space left on device
            example: '[Errno 28] No space left on device'
            not: 'inotify_add_watch /sys/fs/cgroup/cpu: no space left on device'
            from: Go, as in kubelet 1.17 and 1.34
          - pattern: No usable temporary directory found
            example: "IOError: [Errno 2] No usable temporary directory found in ['/tmp', '/var/tmp']"
            from: Python, unverified
        unless: [inotify|cgroup|watch]
      evicting:
        cleared_by: []
        from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
        match:
          - pattern: (attempting|must evict pod\(s\)) to reclaim"? (resourceName=")?(ephemeral-storage|nodefs|imagefs|inodes)
            example: 'eviction manager: attempting to reclaim ephemeral-storage'
            not: 'eviction manager: attempting to reclaim memory'
          - pattern: 'node (had condition|was low on resource): \[?(DiskPressure|ephemeral-storage|nodefs|imagefs)'
            example: 'The node was low on resource: ephemeral-storage.'
          - pattern: Failed to admit pod.*DiskPressure
            example: 'Failed to admit pod etcd-m1 - node has conditions: [DiskPressure]'
          - pattern: kubelet has disk pressure
            example: DiskPressure   True   KubeletHasDiskPressure   kubelet has disk pressure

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
          - pattern: 'avc: +denied .*comm="(?P<program>systemd|etcd|openshift\S*|hyperkube|kube\S*|docker\S*|runc\S*|crio|dnsmasq|ovs\S*)"'
            example: 'type=AVC msg=audit(1.1:2): avc:  denied  { write } for pid=9 comm="etcd" permissive=0'
            not: 'type=AVC msg=audit(1.1:2): avc:  denied  { write } for pid=9 comm="etcd" permissive=1'
            from: Linux, as seen in public logs
          - pattern: SELinux is preventing \S*?(?P<program>etcd|openshift|hyperkube|kubelet|docker|runc|crio|dnsmasq)
            example: SELinux is preventing /usr/bin/etcd from write access on the directory member
            from: setroubleshoot, unverified
        unless: [permissive=1]
      store-denied:
        summary: SELinux keeps etcd from writing its data.
        remedy: >-
          Install or update container-selinux, and the installer's own policy if it has one. Then run restorecon -Rv on
          etcd's data folder, and restart the service. Leave SELinux enforcing.
        priority: 47
        from: Linux, unverified
        match:
          - pattern: 'avc: +denied +\{[a-z_ ]*(write|create|add_name)[a-z_ ]*\}.*comm="etcd".*tclass=(dir|file) permissive=0'
            example: 'avc:  denied  { write } for pid=9 comm="etcd" name="db" tclass=dir permissive=0'
            not: 'avc:  denied  { write } for pid=9 comm="etcd" name="db" tclass=dir permissive=1'
      old-policy:
        cleared_by: [pod-started]
        summary: The SELinux policy is older than the runtime needs, so no container can start.
        remedy: Update container-selinux, and restart the runtime.
        from: runc 1.1
        match:
          - pattern: 'write /proc/self/attr/keycreate: (permission denied|invalid argument)'
            example: 'container init caused "write /proc/self/attr/keycreate: permission denied"'
      unit-program:
        confidence: possible
        fatal: true
        summary: systemd may not run {path}. Its label is wrong, it is not executable, or its file system is noexec.
        remedy: Run restorecon -v {path} && chmod +x {path}
        decide: ls -lZ {path}; findmnt -T {path}; ausearch -m avc -ts recent
        from: systemd 219 and 252
        match:
          - pattern: 'Failed at step EXEC spawning (?P<path>\S*/(kubelet|openshift[\w-]*|etcd|containerd|dockerd|crio|k3s|rke2)): Permission denied'
            example: 'Failed at step EXEC spawning /usr/local/bin/kubelet: Permission denied'

  - id: platform-unsupported
    details:
      unit-program:
        fatal: true
        summary: "{path} is built for another processor, or is not a program at all."
        remedy: Compare file {path} with uname -m, and install the build for this host.
        from: systemd 219 and 252
        match:
          - pattern: 'Failed at step EXEC spawning (?P<path>\S*/(kubelet|openshift[\w-]*|etcd|containerd|dockerd|crio|k3s|rke2)): Exec format error'
            example: 'Failed at step EXEC spawning /usr/local/bin/etcd: Exec format error'
      etcd:
        fatal: true
        summary: This etcd does not support the host's processor.
        remedy: Use etcd 3.5 or later, or set ETCD_UNSUPPORTED_ARCH as the quoted line says.
        from: etcd 3.2 to 3.4
        match:
          - pattern: etcd on unsupported platform without ETCD_UNSUPPORTED_ARCH
            example: etcd on unsupported platform without ETCD_UNSUPPORTED_ARCH=arm64 set

  - id: not-root
    details:
      kubelet:
        summary: The kubelet was started without root.
        remedy: Start it through its unit, with sudo systemctl start {unit}, and not by hand.
        from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
        match:
          - pattern: Kubelet needs to run as uid
            example: kubelet needs to run as uid `0`. It is being run as 1000

  - id: leftover-state
    title: Files from an earlier cluster, or an earlier try, are still on the host.
    remedy: >-
      If that cluster is not wanted, reset or uninstall this host with its installer. That deletes the host's etcd data
      and certificates.
    decide: ls /etc/kubernetes /etc/kubernetes/manifests /var/lib/etcd
    priority: 80
    details:
      files:
        confidence: likely
        summary: "kubeadm will refuse to run over what an earlier cluster left: {paths}."
      checkpoint:
        priority: 24
        fatal: true
        lasting: true
        summary: The kubelet's saved CPU or memory assignments do not fit its settings or the host any more.
        remedy: Drain the node, remove {path|cpu_manager_state and memory_manager_state from /var/lib/kubelet}, and restart it.
        from: kubelet 1.17 to 1.34
        match:
          - pattern: delete the (CPU|memory) manager checkpoint file "(?P<path>[^"]+)"
            example: >-
              could not restore state from checkpoint: policy differs, please drain this node and delete the CPU manager
              checkpoint file "/var/lib/kubelet/cpu_manager_state"
          - pattern: 'start (cpu|memory) manager error: could not restore state from checkpoint'
            example: 'start cpu manager error: could not restore state from checkpoint: checkpoint is corrupted'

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
      login:
        priority: 91
        cleared_by: []
        summary: The host answers, but refuses Ansible's SSH login.
        remedy: >-
          Give Ansible the right user and key (-u or ansible_user, --private-key), or put your key on the host with
          ssh-copy-id. For a password, use -k. Test with ansible {host} -m ping.
        from: OpenSSH 9.2
        match:
          - pattern: (UNREACHABLE!|via ssh:).*Permission denied \((publickey|password|gssapi|keyboard)
            example: 'Failed to connect to the host via ssh: root@n1: Permission denied (publickey,password).'
      host-key:
        priority: 91
        cleared_by: []
        summary: SSH does not know the host's key, or knows another.
        remedy: >-
          If the host was rebuilt, remove its old key with ssh-keygen -R. Then log in once by hand to accept the new one.
        from: OpenSSH 9.2
        match:
          - pattern: (UNREACHABLE!|via ssh:).*(Host key verification failed|REMOTE HOST IDENTIFICATION HAS CHANGED)
            example: 'Failed to connect to the host via ssh: Host key verification failed.'
      no-answer:
        priority: 91
        cleared_by: []
        summary: Nothing answers SSH at {address}.
        remedy: >-
          Check that the host is up, that {address} is its address (ansible_host), and that port {port} is open to the
          controller. If it is gone for good, take it out of the inventory.
        from: OpenSSH 9.2
        match:
          - pattern: '(UNREACHABLE!|via ssh:|over ssh:).*connect to host (?P<address>\S+) port (?P<port>\d+): (Connection|No route|Operation timed|Network is)'
            example: 'Failed to connect to the host via ssh: ssh: connect to host 10.1.0.5 port 22: Connection timed out'
      seen:
        cleared_by: []
        from: Ansible 2.9 and 2.22
        match:
          - pattern: '\]: UNREACHABLE!'
            example: 'fatal: [n1]: UNREACHABLE! => {"changed": false, "unreachable": true}'
          - pattern: 'Failed to connect to the host via ssh: .*(Permission denied|timed out|No route|refused|resolve|verification)'
            example: 'Failed to connect to the host via ssh: ssh: Could not resolve hostname n9: Name or service not known'

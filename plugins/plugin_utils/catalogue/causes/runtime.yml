---
format: 1
causes:
  - id: runtime-down
    title: The container runtime is stopped, or does not serve the kubelet.
    remedy: >-
      Run systemctl restart {runtime:lower|RUNTIME}. If it fails, journalctl -u {runtime:lower|RUNTIME} says why.
    decide: systemctl is-active docker crio containerd
    priority: 27
    symptom_of: [disk-pressure, selinux, resource-limit]
    details:
      stopped:
        summary: "{runtime} is {state}."
        remedy: Run systemctl enable --now {runtime}. If it fails, journalctl -u {runtime} says why.
      masked:
        summary: "{runtime:lower} is masked, so nothing can start it."
        remedy: systemctl unmask {runtime:lower} && systemctl enable --now {runtime:lower}
        priority: 14
        from: systemd 219 and 252
        match:
          - pattern: Unit (file \S*)?(?P<runtime>docker|containerd|crio)\.service is masked
            example: 'Failed to start docker.service: Unit docker.service is masked.'
      absent:
        summary: No container runtime is installed.
        remedy: Install containerd or CRI-O, and start it.
      sick:
        summary: "{runtime} runs, but {problem}."
      docker-option:
        priority: 14
        fatal: true
        lasting: true
        summary: Docker is given {flag}, which its version does not have.
        remedy: >-
          Remove {flag} from the unit or the environment files that systemctl cat docker lists, and run systemctl
          daemon-reload && systemctl restart docker.
        from: Docker 1.13 and 20.10
        match:
          - pattern: '(dockerd[\w-]*(\[\d+\])?: (Status: )?|^Status: )unknown flag: (?P<flag>--[\w-]+)'
            example:
              - 'dockerd-current[42]: Status: unknown flag: --signature-verification'
              - 'Status: unknown flag: --graph'
            not: 'kubelet[42]: Error: unknown flag: --network-plugin'
      docker-config:
        priority: 14
        fatal: true
        lasting: true
        summary: Docker refuses {path|/etc/docker/daemon.json}.
        remedy: >-
          Make {path|/etc/docker/daemon.json} valid JSON, with no setting that the unit also gives as a flag (systemctl cat
          docker), and run systemctl restart docker.
        from: Docker 1.13 and 20.10
        match:
          - pattern: unable to configure the Docker daemon with file (?P<path>[\w/.-]+)
            example: "unable to configure the Docker daemon with file /etc/docker/daemon.json: invalid character '}'"
          - pattern: the following directives (are specified both as a flag|don't match any configuration option)
            example: 'the following directives are specified both as a flag and in the configuration file: exec-opts'
      docker-storage:
        priority: 14
        fatal: true
        lasting: true
        summary: Docker cannot set up its storage driver.
        remedy: >-
          Choose a driver that the kernel and the file system under /var/lib/docker support: overlay2 needs ext4, or XFS
          with ftype=1. After a change of driver, move /var/lib/docker aside, which loses its images and containers.
        from: Docker 1.13 and 20.10
        match:
          - pattern: error initializing graphdriver
            example: 'Error starting daemon: error initializing graphdriver: driver not supported'
          - pattern: SELinux is not supported with the \w+ graph driver on this kernel
            example: 'Error starting daemon: SELinux is not supported with the overlay2 graph driver on this kernel.'
      docker-network:
        priority: 14
        fatal: true
        summary: Docker cannot set up its bridge or its iptables rules.
        remedy: >-
          If the quoted line is about iptables, reboot into the installed kernel and check that iptables -t nat -L works.
          If no network is available, give Docker a free range as bip in /etc/docker/daemon.json.
        from: Docker 1.13 and 20.10
        match:
          - pattern: Error initializing network controller
            example: >-
              failed to start daemon: Error initializing network controller: list bridge addresses failed: no available
              network
      docker-socket:
        priority: 14
        fatal: true
        summary: Docker is started with -H fd://, and systemd has given it no socket.
        remedy: systemctl unmask docker.socket && systemctl enable --now docker.socket && systemctl restart docker
        from: Docker 1.13 and 20.10
        match:
          - pattern: no sockets found via socket activation
            example: >-
              failed to load listeners: no sockets found via socket activation: make sure the service was started by
              systemd
      containerd-config:
        priority: 14
        fatal: true
        lasting: true
        summary: containerd refuses its config.
        remedy: >-
          Correct what the quoted line names in /etc/containerd/config.toml, or start again from containerd config
          default. Then run systemctl restart containerd.
        match:
          - pattern: 'containerd: failed to (load|unmarshal) TOML'
            example: 'containerd: failed to load TOML: /etc/containerd/config.toml: (12, 3): duplicated tables'
            from: containerd 1.7 and 2.1
          - pattern: invalid (disabled |required )?plugin (key )?URI "[^"]+" expect io\.containerd
            example: invalid disabled plugin URI "cri" expect io.containerd.x.vx
            from: containerd 1.4 to 2.1
      cri-plugin:
        priority: 14
        lasting: true
        cleared_by: [cri-serving]
        summary: containerd runs without its CRI plugin, which failed to load.
        remedy: >-
          Correct what the quoted line names in /etc/containerd/config.toml, and run systemctl restart containerd. ctr
          plugins ls then has to show cri as ok.
        from: containerd 1.4 to 2.1
        match:
          - pattern: failed to load plugin.*(invalid plugin config|invalid cri image config|failed to create CRI service)
            example: >-
              level=warning msg="failed to load plugin io.containerd.grpc.v1.cri" error="invalid plugin config:
              `mirrors` cannot be set when `config_path` is provided"
            not: level=warning msg="failed to load plugin io.containerd.snapshotter.v1.devmapper" error="devmapper not configured"
      containerd-state:
        priority: 11
        fatal: true
        lasting: true
        summary: containerd's own records are damaged.
        remedy: >-
          Stop the node and containerd, move containerd's root folder (/var/lib/containerd) aside, and start both. The
          images are pulled again.
        from: containerd 1.4 to 2.1
        match:
          - pattern: Failed to run CRI service.*failed to recover state
            example: 'level=fatal msg="Failed to run CRI service" error="failed to recover state: failed to reserve sandbox name"'
          - pattern: '(containerd|dockerd)(\[\d+\])?: panic: (freepages: failed|invalid freelist page|invalid page type|page \d+ already freed)'
            example: 'containerd[42]: panic: invalid freelist page: 0, page type is unknown<00>'
      crio-config:
        priority: 14
        fatal: true
        lasting: true
        summary: CRI-O refuses its config, or lacks a program that the config names.
        remedy: >-
          Correct what the quoted line names, under /etc/crio or /etc/containers, and run systemctl restart crio.
        from: CRI-O 1.33
        match:
          - pattern: 'level=fatal msg="(validating (runtime|root|network|image|api) config|runtime config: |unable to decode configuration)'
            example:
              - 'level=fatal msg="validating runtime config: runtime validation: invalid runtime_path for runtime ''crun''"'
              - 'level=fatal msg="unable to decode configuration /etc/crio/crio.conf: toml: line 9"'
      no-cri:
        priority: 17
        lasting: true
        fatal: true
        summary: The runtime does not serve the CRI version that the kubelet needs.
        remedy: >-
          Remove "cri" from disabled_plugins in /etc/containerd/config.toml, use containerd 1.6 or later, and run
          systemctl restart containerd.
        match:
          - pattern: unknown service runtime\.v1(alpha2)?\.(Runtime|Image)Service
            example: 'rpc error: code = Unimplemented desc = unknown service runtime.v1.RuntimeService'
            from: containerd 1.4 to 2.1
          - pattern: CRI v1 (runtime|image) API is not implemented
            example: 'validate service connection: CRI v1 runtime API is not implemented for endpoint'
            from: kubelet 1.26, unverified
      socket:
        priority: 17
        summary: The container runtime does not answer on its socket.
        quiet: 60
        cleared_by: [started, healthy]
        match:
          - pattern: 'dial unix:? \S*(?P<runtime>containerd|crio|docker)\S*\.sock: (connect: )?(no such file|connection refused)'
            example: 'dial unix /run/containerd/containerd.sock: connect: no such file or directory'
            not: 'W0304 05:06:07.000000 42 a.go:1] dial unix /var/run/crio/crio.sock: connect: no such file or directory'
            from: Go, as in kubelet 1.17 and 1.34
          - pattern: Cannot connect to the (?P<runtime>docker) daemon
            example: Cannot connect to the Docker daemon at unix:///var/run/docker.sock.
            from: Docker 1.13 and 20.10
          - pattern: Is the (?P<runtime>docker) daemon running
            example: Is the docker daemon running?
            from: Docker 1.13 and 20.10
        # The kubelet's statistics try every runtime's socket, and gRPC logs each try to connect.
        unless: ['\b[IW]\d{4} |WARNING|factory|cadvisor|api service|dockershim\.sock|Reconnecting|createTransport']
      no-endpoint:
        fatal: true
        summary: The kubelet is not told where the runtime is. From 1.24 it has no Docker support of its own.
        remedy: >-
          Run containerd, CRI-O or cri-dockerd, and give the kubelet its socket as --container-runtime-endpoint.
        from: kubelet 1.24, unverified
        match:
          - pattern: the container runtime endpoint address was not specified
            example: 'failed to validate kubelet flags: the container runtime endpoint address was not specified or empty'
      start:
        fatal: true
        summary: The container runtime is not running.
        match:
          - pattern: failed to get (?P<runtime>docker) version
            example: 'failed to create kubelet: failed to get docker version: context deadline exceeded'
            from: OpenShift 3.6 to 3.11; kubelet 1.17 and 1.23
          - pattern: (failed to run Kubelet|failed to create kubelet).*(?P<runtime>containerd|crio|docker)\S*\.sock
            example: 'failed to run Kubelet: cannot use unix:///var/run/crio/crio.sock'
            from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
          - pattern: 'ERROR Service-(?P<runtime>docker)\]: docker service is not active'
            example: "[ERROR Service-Docker]: docker service is not active, please run 'systemctl start docker.service'"
            from: kubeadm 1.17 to 1.34
          - pattern: (?P<runtime>docker) (must be installed and running|could not be reached at)
            example: Docker could not be reached at unix:///var/run/docker.sock.
            from: OpenShift 3.6
          - pattern: Unable to (re)?start service (?P<runtime>docker|cri-?o|containerd)\b
            example: 'Unable to start service docker: Job failed'
            from: Ansible 2.9 and 2.22
          - pattern: Job for (?P<runtime>docker|cri-?o|containerd)\.service failed
            example: Job for containerd.service failed because the control process exited with error code.
            from: systemd 219 and 252
          - pattern: Failed to start (docker\.service - )?(?P<runtime>Docker) Application Container Engine
            example: Failed to start Docker Application Container Engine.
            from: systemd 219 and 252
          - pattern: Failed to start (containerd\.service - )?(?P<runtime>containerd) container runtime
            example: Failed to start containerd.service - containerd container runtime.
            from: systemd 219 and 252
          - pattern: Failed to start (?P<runtime>crio)\.service
            example: Failed to start crio.service - Container Runtime Interface for OCI (CRI-O).
            from: systemd 219 and 252
          - pattern: pid file found, ensure (?P<runtime>docker) is not running
            example: 'Error starting daemon: pid file found, ensure docker is not running or delete /var/run/docker.pid'
            from: Docker 1.13 and 20.10
        unless: [WARNING]
      unanswered:
        fatal: true
        priority: 28
        summary: The container runtime is not running, or does not serve the CRI.
        remedy: >-
          Start the runtime, and read its journal if it fails. With containerd, also remove "cri" from disabled_plugins in
          /etc/containerd/config.toml, where Docker's package puts it, and restart it.
        match:
          - pattern: failed to run Kubelet.*validate CRI v1 runtime API
            example: 'failed to run Kubelet: validate service connection: validate CRI v1 runtime API for endpoint'
            from: kubelet 1.34
          - pattern: failed to (run|create) Kubelet.*(get remote runtime typed version|unable to determine runtime API)
            example: 'failed to create kubelet: get remote runtime typed version failed: context deadline exceeded'
            from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
          - pattern: 'ERROR CRI\]: (container runtime is not running|could not connect to the container runtime)'
            example: '[ERROR CRI]: container runtime is not running: output: exit status 1'
            from: kubeadm 1.17 to 1.34
        unless: [WARNING]
      stalled:
        confidence: possible
        quiet: 60
        summary: The runtime is too slow to list its containers, or hangs on one.
        decide: time crictl ps -a || time docker ps -a
        from: OpenShift 3.6 to 3.11; kubelet 1.17 to 1.34
        match:
          - pattern: pleg was last seen active \d{1,3}[mh]\d
            example: 'PLEG is not healthy: pleg was last seen active 3m5.1s ago; threshold is 3m0s'
            not: 'PLEG is not healthy: pleg was last seen active 2562047h47m16.854775807s ago; threshold is 3m0s'

marks:
  - id: cri-serving
    from: containerd 1.4 to 2.1
    match:
      - pattern: Start streaming server
        example: level=info msg="Start streaming server"

---
format: 1
causes:
  - id: image-pull
    title: A needed image cannot be pulled.
    remedy: Pull {image|the image} by hand on the host to see why. Check the registry's name, DNS, proxy and CA.
    decide: crictl pull {image|IMAGE} || docker pull {image|IMAGE}
    priority: 26
    symptom_of: [clock-skew, disk-pressure, runtime-down]
    cleared_by: [pulled, pod-started, install-succeeded]
    details:
      refused:
        lasting: true
        summary: The image {image|that a pod needs} does not exist under that name, or access to it is refused.
        remedy: >-
          Correct the image's name or tag (oreg_url, openshift_image_tag, imageRepository) or the registry's
          credentials, or load {image|the image} onto the host.
        match:
          - manifest for (?P<image>\S+) not found
          - 'image "?(?P<image>[\w.-]+[/:][\w./:@-]*\w).*(manifest unknown|pull access denied|unauthorized: |: not found)'
          - (ErrImagePull|pull).*(manifest unknown|pull access denied|authentication required|Tag \S+ not found)
          - image "(?P<image>[^"]+)" is not present with pull policy of Never
          - ErrImageNeverPull
          - One or more required (container|Docker) images are not available
          - "Error: image (?P<image>\\S+) not found"
        unless: [docker inspect|docker images|CRI|WARNING]
      failed:
        summary: The image {image|that a pod needs} cannot be pulled.
        match:
          - failed (to pull|pulling|to get sandbox|to pull and unpack) image "?(?P<image>[\w./:@-]*\w)
          - Back-off pulling image "?(?P<image>[\w./:@-]*\w)
          - Pull ?Image "(?P<image>[^"]+)" (from image service )?failed
          - failed to resolve (reference|image) "(?P<image>[^"]+)"
          - Error pulling (image )?(?P<image>[\w.-]+/[\w./:@-]*\w)
          - image pull failed for (?P<image>[\w./:@-]*\w)
          - unable to pull sandbox image
          - ERROR ImagePull\]
          - "toomanyrequests: "
          - Failed to pull image
          - PullImage from image service failed
          - ErrImagePull
          - ImagePullBackOff
          - 'Error response from daemon: (Get|Head) "?https://\S+/v[12]/'
          - /images/create.*(no such host|timeout|x509|refused|not found|unauthorized)
          - (pinging (container|docker) registry|error pulling image configuration)
        unless: [WARNING ImagePull]

  - id: runtime-down
    title: The container runtime is stopped, or does not serve the kubelet.
    remedy: Run systemctl restart {runtime|RUNTIME}. If it fails, journalctl -u {runtime|RUNTIME} says why.
    decide: systemctl is-active docker crio containerd
    priority: 27
    symptom_of: [disk-pressure, selinux]
    details:
      stopped:
        summary: "{runtime} is {state}."
        remedy: Run systemctl enable --now {runtime}. If it fails, journalctl -u {runtime} says why.
      masked:
        summary: "{runtime} is masked, so nothing can start it."
        remedy: systemctl unmask {runtime} && systemctl enable --now {runtime}
      absent:
        summary: No container runtime is installed.
        remedy: Install containerd or CRI-O, and start it.
      sick:
        summary: "{runtime} runs, but {problem}."
      no-cri:
        priority: 17
        lasting: true
        fatal: true
        summary: The runtime does not serve the CRI version that the kubelet needs.
        remedy: >-
          Remove "cri" from disabled_plugins in /etc/containerd/config.toml, use containerd 1.6 or later, and run
          systemctl restart containerd.
        match:
          - unknown service runtime\.v1(alpha2)?\.(Runtime|Image)Service
          - CRI v1 (runtime|image) API is not implemented
      socket:
        priority: 17
        summary: The container runtime does not answer on its socket.
        quiet: 60
        cleared_by: [started, healthy]
        match:
          - "dial unix:? \\S*(?P<runtime>containerd|crio|docker)\\S*\\.sock: (connect: )?(no such file|connection refused)"
          - Cannot connect to the (?P<runtime>docker) daemon
          - Is the (?P<runtime>docker) daemon running
        # The kubelet's statistics try every runtime's socket, and gRPC logs each try to connect.
        unless: ['\b[IW]\d{4} |WARNING|factory|cadvisor|api service|dockershim\.sock|Reconnecting|createTransport']
      start:
        fatal: true
        summary: The container runtime is not running.
        match:
          - failed to get (?P<runtime>docker) version
          - the container runtime endpoint address was not specified
          - (failed to run Kubelet|failed to create kubelet).*(?P<runtime>containerd|crio|docker)\S*\.sock
          - failed to run Kubelet.*validate CRI v1 runtime API
          - failed to (run|create) Kubelet.*(get remote runtime typed version|unable to determine runtime API)
          - 'ERROR CRI\]: (container runtime is not running|could not connect to the container runtime)'
          - 'ERROR Service-(?P<runtime>docker)\]: docker service is not active'
          - (?P<runtime>docker) (must be installed and running|could not be reached at)
          - Unable to (re)?start service (?P<runtime>docker|cri-?o|containerd)\b
          - Job for (?P<runtime>docker|cri-?o|containerd)\.service failed
          - Failed to start (docker\.service - )?(?P<runtime>Docker) Application Container Engine
          - Failed to start (containerd\.service - )?(?P<runtime>containerd) container runtime
        unless: [WARNING]

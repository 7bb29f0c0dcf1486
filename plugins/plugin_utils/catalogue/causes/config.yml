---
format: 1
causes:
  - id: unknown-flag
    title: The kubelet is given a flag that its version does not have.
    remedy: >-
      Remove {flag|the flag} from kubeletArguments, or from the environment files that systemctl cat {unit} lists
      (under kubeadm, /var/lib/kubelet/kubeadm-flags.env is one), and restart the node.
    decide: journalctl -u {unit} | grep 'unknown flag'
    priority: 16
    lasting: true
    fatal: true
    details:
      flag:
        summary: "{flag} is a flag that this version does not have."
        match:
          - "unknown (shorthand )?flag: (?P<flag>--?[\\w-]+|'\\w')"
          - "flag provided but not defined: (?P<flag>-[\\w-]+)"
          - 'Arguments\[?\.?(?P<flag>[\w-]+)\]?: .*is not a valid flag'
          - 'Invalid value:? .(?P<flag>[\w-]+).[:,] .*is not a valid flag'

  - id: version-mismatch
    title: The playbooks, packages or images belong to different releases.
    remedy: Use the installer, packages and images of one release.
    decide: rpm -qa 'origin*' 'atomic-openshift*' 'openshift-ansible*' 'kube*'; ansible --version
    priority: 29
    lasting: true
    cleared_by: [started, healthy]
    details:
      ansible:
        severity: warning
        summary: "{installer} cannot run on Ansible {ansible}. It needs {needed}."
        remedy: Run the installer with its own Ansible, and keep this one for pre-flight and diagnosis.
      refused:
        summary: The installer cannot run on this version of Ansible.
        remedy: Use the Ansible version that the installer's requirements.txt names.
        match:
          - Current Ansible version \(\S+\) is not supported
          - (msg"?:|FAILED!).*Ansible must be (between|v?\d)
      binary:
        fatal: true
        confidence: likely
        summary: The unit runs {path}, which the installed packages do not have. They are of another release.
        match:
          - "(?P<path>/usr/bin/(openshift-node-config|hyperkube)): No such file or directory"
      package:
        confidence: likely
        summary: The host's repositories do not have {package}, which this installer asks for.
        remedy: >-
          Enable the repository of the installer's release, or set openshift_release and openshift_pkg_version to one
          that you have.
        match:
          - No package matching '(?P<package>(origin|atomic-openshift|kube)[\w-]*-\d[^']*)' found
      skew:
        match:
          - kubelet version is higher than the control plane version
          - this version of kubeadm only supports deploying clusters with
          - 'ERROR KubeletVersion\]: Kubelet version "?\S+ is lower than'
          - your configuration file uses (an old|a deprecated) API spec.*Please use kubeadm
          - You requested openshift_release \S+,? which is not matched by
          - Detected OpenShift version \S+ does not match requested openshift_release
          - Some required package\(s\) are available at a version
          - Not all of the required packages are available at their requested version
          - OpenShift rpm version \S+ does not match OpenShift image version
          - The current release of Kubespray only supports? newer version
          - client version \d\.\d+ is too (old|new)\. M\w+ supported API version
          - docker API version is older than
        unless: [WARNING]

  - id: config-missing
    title: A file that the service needs does not exist.
    remedy: Run the installer step that writes {path|the file} again, or restore it.
    decide: ls -l {path|/etc/origin/node /etc/kubernetes /var/lib/kubelet}
    priority: 40
    lasting: true
    fatal: true
    symptom_of: [cert-expired]
    details:
      before-kubeadm:
        priority: 39
        confidence: likely
        summary: The kubelet has no config. That is normal until kubeadm init or join has written one.
        remedy: Run kubeadm init or kubeadm join. If you have, its own error is the one to look into.
        symptom_of: [port-in-use, runtime-down, swap, kernel-setting, image-pull, api-unreachable, bootstrap-rejected]
        cleared_by: [started, healthy, kubelet-configured]
        match:
          - "/var/lib/kubelet/config\\.yaml: no such file or directory"
          - failed to load Kubelet config file,? (path. )?/var/lib/kubelet/config\.yaml(?!.*(decode|unmarshal|yaml:|permission))
      file:
        summary: "{path} does not exist."
        match:
          - "(could not read file|unable to load|unable to read|failed to read|could not load).* (?P<path>/\\S+): no such file"
          - "(failed to run Kubelet|invalid kubeconfig|error loading config|command failed).* (?P<path>/\\S+): no such file"
          - "F\\d{4} \\d\\d:\\d\\d:\\d\\d\\.\\d+ .*(open|stat) (?P<path>/(etc|var/lib)/\\S+): no such file"
          - "(error|Error|C \\| \\w+): (open|stat) (?P<path>/etc/(origin|kubernetes|etcd|ssl/etcd)/\\S+): no such file"
          - "cannot stat .(?P<path>/etc/origin/[\\w/.-]+).: No such file"
        unless:
          - existing bootstrap|/(proc|sys|dev|run)/|\.sock|/var/lib/kubelet/pods|/var/log|config path|ignoring|cni
          - /var/lib/docker|/serviceaccount/
      environment:
        summary: The unit's environment file does not exist.
        match:
          - "(node|kubelet|master[\\w-]*|etcd)\\.service:? Failed to load environment files: No such file"
          - "(node|kubelet|master[\\w-]*|etcd)\\.service:? failed to run '[\\w-]+' task: No such file"
      kubeconfig:
        confidence: likely
        summary: The kubeconfig is missing or empty.
        match:
          - (failed to run Kubelet|unable to load bootstrap).*no configuration has been provided
          - failed to run Kubelet.*No valid client certificate is found
          - failed to run Kubelet.*no client provided, cannot use webhook

  - id: config-invalid
    title: A node or master config has a bad value or bad syntax.
    remedy: Correct what the quoted line names, in the inventory too, and restart the service.
    decide: journalctl -u {unit} | grep -i -A3 config | tail -20
    priority: 41
    lasting: true
    fatal: true
    details:
      syntax:
        summary: "{path} is not valid YAML: {problem}."
        remedy: Correct line {line} of {path}.
      header:
        confidence: likely
        priority: 75
        symptom_of: [config-missing, unknown-flag]
        match: ['Invalid (Node|Master)Config ']
      value:
        match:
          - unable to read node config
          - could not load config file
          - failed to load Kubelet config file.*(decode|unmarshal|yaml:)
          - failed to validate kubelet (configuration|flags)
          - (failed to run Kubelet|command failed|server\.go:\d+\]).*invalid configuration
          - (failed to set feature gates|unrecognized feature gate|unrecognized key:)
          - 'invalid argument "[^"]*" for "?--[\w-]+'
          - unknown reserved Kubernetes labels|unknown 'kubernetes\.io' or 'k8s\.io' labels
          - failed to run Kubelet.*(unsupported|cannot reserve|failed to parse|invalid Node Allocatable)
          - "\\b\\w+(Config|Info|Arguments)\\.[\\w.\\[\\]-]+: (Invalid|Required|Unsupported) value"
          - error (loading config file|unmarshaling configuration).*(yaml:|json:|cannot unmarshal)
          - "error converting YAML to JSON: yaml"
          - invalid configuration for GroupVersionKind
        unless: ['no such file|existing bootstrap|no configuration has been provided']
      manifest:
        fatal: false
        lasting: false
        summary: The kubelet cannot read the static pod manifest {path}.
        match:
          - (Can't|Could not) process manifest file.*?(?P<path>/[\w/.-]+\.(ya?ml|manifest|json))\b(?!\.)

  - id: inventory-invalid
    title: The inventory sets a variable that this installer rejects, or lacks one that it needs.
    remedy: Correct the variable that the quoted message names.
    decide: ansible-inventory --host HOST
    priority: 35
    lasting: true
    cleared_by: []
    details:
      variable:
        summary: "{variable} {problem}."
        remedy: "{fix:text}."
      removed:
        summary: "This installer stops on these variables, which it no longer takes: {variables}."
        remedy: Remove them from the inventory. {advice:text|}
      message:
        match:
          - "Found removed variables: "
          - "last_checked_host: \\S+ last_checked_var: "
          - openshift_kubelet_name_override Cannot be defined for new hosts
          - openshift_node_group_name must be defined for all nodes
          - openshift_deployment_type must be defined and one of
          - oreg_auth_user and oreg_auth_password must be provided
          - Found invalid json format variables
          - '^\W*assertion"?: .?(groups\b|.\w+. in groups)'
          - (msg"?:|Message:).*(openshift_release|openshift_image_tag|openshift_pkg_version) must be in the format
          - (msg"?:|Message:).*(Running etcd as an embedded service|This playbook requires g_\w+ to be set)

  - id: slow-start
    title: The start timed out, nothing else was wrong, and the service then came up by itself.
    remedy: >-
      Nothing needs mending: resume the install. The nodedoctor.cluster.intercept callback waits such a start out.
    decide: systemctl status {unit}
    priority: 88
    confidence: likely

  - id: start-limit
    title: systemd has given up restarting the node. That is the result of a fault, and not its cause.
    severity: warning
    remedy: Once the cause is gone, run systemctl reset-failed {unit} && systemctl start {unit}.
    priority: 95
    fatal: true
    details:
      seen:
        match:
          - start request repeated too quickly for \S*(node|kubelet|master)
          - "(node|kubelet|master[\\w-]*)\\.service:? start request repeated too quickly"
          - "\\(Result: start-limit"

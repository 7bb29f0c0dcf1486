---
# openshift-ansible's gates on versions, and on the state of a cluster that it is to upgrade or add to.
format: 1
causes:
  - id: version-mismatch
    priority: 28
    fatal: true
    cleared_by: []
    details:
      openshift-ansible:
        summary: This openshift-ansible does not run on Ansible {has}.
        remedy: >-
          Install the Ansible that requirements.txt names in the installer's folder, with pip install -r
          requirements.txt in a virtual environment.
        from: openshift-ansible 3.11
        match:
          - pattern: Current Ansible version \((?P<has>[^)]+)\) is not supported
            example: 'FATAL: Current Ansible version (2.4.2.0) is not supported. Supported versions: 2.5.7 or newer'
      openshift-two-releases:
        summary: The host's repositories have another release of OpenShift than the one asked for, or several.
        remedy: >-
          Run yum repolist on {host|the host}, and leave only the repository of openshift_release enabled. The
          playbooks' branch must be of that release too.
        from: openshift-ansible 3.6 to 3.11
        match:
          - pattern: >-
              Some required package\(s\) are available at a version|Multiple minor versions of these packages are
              available|You requested openshift_release \d\S* which is not matched by|Available \S+excluder version \S+
              is higher than the upgrade target
            example:
              - Some required package(s) are available at a version
              - You requested openshift_release 3.9, which is not matched by the latest OpenShift RPM
      openshift-rpm-and-image:
        summary: The packages and the images are of different versions.
        remedy: >-
          Set openshift_pkg_version and openshift_image_tag to one version that both the repository and the registry
          have.
        from: openshift-ansible 3.6 to 3.11
        match:
          - pattern: >-
              rpm version \d\S* (is different from|does not match) \w+ image version|Detected OpenShift version \d\S*
              does not match requested openshift_release|packages were found to be installed with an incorrect version
            example: OCP rpm version 3.9.51 is different from OCP image version 3.9.43
      openshift-upgrade-target:
        summary: '{variable} is still {has}, and this playbook upgrades to {needs}.'
        remedy: >-
          Set openshift_release, and openshift_image_tag and openshift_pkg_version if you have them, to {needs} in the
          inventory.
        from: openshift-ansible 3.6 to 3.11
        match:
          - pattern: >-
              (?P<variable>openshift_\w+) is (?P<has>\S+) which is not a valid (version|release) for a (?P<needs>[\d.]+)
              upgrade
            example: openshift_release is 3.10 which is not a valid release for a 3.11 upgrade
      openshift-upgrade-order:
        summary: The cluster has to be at {needs} before this playbook can run.
        remedy: >-
          Upgrade one release at a time, each with its own branch of the playbooks, and in each the control plane
          (upgrade_control_plane.yml) before the nodes.
        from: openshift-ansible 3.6 to 3.11
        match:
          - pattern: >-
              (This upgrade playbook must be run against OpenShift|Master running \S+ must be upgraded to)
              (?P<needs>\d[\d.]*\d)
            example: This upgrade playbook must be run against OpenShift 3.10 or later
      openshift-etcd-v2:
        summary: The cluster still keeps its data in etcd's v2 form, which 3.7 and later do not read.
        remedy: Run playbooks/byo/openshift-etcd/migrate.yml from the 3.6 playbooks first.
        from: openshift-ansible 3.6 to 3.11
        match:
          - pattern: The cluster must be migrated to etcd v3 prior to upgrading
            example: The cluster must be migrated to etcd v3 prior to upgrading to 3.7.
      openshift-docker:
        summary: The host's Docker, or docker_version, is not a version that this release takes.
        remedy: >-
          Install the distribution's own docker package (1.13 for 3.9 and later) in place of the one there, and take
          docker_version out of the inventory.
        from: openshift-ansible 3.6 to 3.11
        match:
          - pattern: >-
              Docker \d\S* (is installed|requested), but (>= \S+ is required|version \S+ was requested)|This playbook
              requires access to Docker \d|Installation on Atomic Host requires Docker|Cannot upgrade Docker to >= 1
            example: Docker 1.12.6 is installed, but >= 1.13 is required.

  - id: cert-expired
    details:
      openshift-expiry-check:
        confidence: likely
        fatal: true
        cleared_by: []
        summary: Some of the cluster's certificates have expired, or will within {days} days.
        remedy: >-
          Read the report that the quoted message names. Renew with playbooks/redeploy-certificates.yml. If none has
          expired and you want to go on first, pass -e openshift_certificate_expiry_fail_on_warn=false.
        from: openshift-ansible 3.11
        match:
          - pattern: Cluster certificates found to be expired or within (?P<days>\d+) days of expiring
            example: Cluster certificates found to be expired or within 183 days of expiring.

  - id: config-missing
    priority: 38
    cleared_by: []
    details:
      openshift-etcd-ca:
        summary: etcd's CA is not on {at|the first etcd host}, which signs etcd's certificates.
        remedy: >-
          Put the host that has /etc/etcd/ca first in [etcd], or restore that folder from a backup. If it is lost,
          playbooks/openshift-etcd/redeploy-ca.yml makes a new CA.
        from: openshift-ansible 3.6 to 3.11
        match:
          - pattern: >-
              (CA certificate /etc/etcd/\S+ doesn't exist on CA host|Required files are missing from /etc/etcd\S* on)
              (?P<at>[\w.-]*\w)
            example: CA certificate /etc/etcd/ca/ca.crt doesn't exist on CA host m1.test. Apply 'etcd_ca' action
          - pattern: Missing certificate directories required for etcd
            example: Missing certificate directories required for etcd. Please redeploy etcd CA.
      openshift-ca:
        summary: The cluster's CA certificate is not on {at}, the first master.
        remedy: >-
          Put a master that has /etc/origin/master/ca.crt first in [masters], or restore that folder. In a new install,
          an earlier failure on {at} is the one to look into.
        from: openshift-ansible 3.6 to 3.9
        match:
          - pattern: CA certificate /etc/origin/\S+ doesn't exist on CA host (?P<at>[\w.-]*\w)
            example: >-
              CA certificate /etc/origin/master/ca.crt doesn't exist on CA host m1.test. Apply 'openshift_ca' role
      openshift-node-configmap:
        summary: The cluster has no ConfigMap for the node group {group}.
        remedy: >-
          Run playbooks/openshift-master/openshift_node_group.yml, which makes one for each of openshift_node_groups.
        from: openshift-ansible 3.10 and 3.11
        match:
          - pattern: Configmap for (?P<group>[\w-]+) must be present
            example: Configmap for node-config-compute must be present.

  - id: config-invalid
    priority: 38
    cleared_by: []
    details:
      openshift-master-paths:
        summary: master-config.yaml names a file outside the folders that the master's pods can see.
        remedy: >-
          Move the file that the quoted message names under /etc/origin/master/ on each master, and correct its path in
          master-config.yaml and in the inventory.
        from: openshift-ansible 3.11
        match:
          - pattern: A string value that appears to be a file path located outside of
            example: A string value that appears to be a file path located outside of /etc/origin/master/ has been found
      openshift-changed-sccs:
        summary: The built-in security context constraints have been changed, and the upgrade would undo that.
        remedy: >-
          Review the changes with oc adm policy reconcile-sccs --additive-only=true, and keep your own in SCCs of
          another name. Then apply them with --confirm, or set openshift_reconcile_sccs_reject_change=false.
        from: openshift-ansible 3.10 and 3.11
        match:
          - pattern: Changes to bootstrapped SCCs have been detected
            example: Changes to bootstrapped SCCs have been detected. Please review the changes
      openshift-ca-file:
        summary: The CA file holds more than the one certificate that signs the cluster's.
        remedy: >-
          Leave only the signing certificate in it, and put the rest of the chain in a bundle, as the quoted message
          says.
        from: openshift-ansible 3.10 and 3.11
        match:
          - pattern: >-
              It must contain only the single certificate that signs the OpenShift|The certfile parameter must contain
              only the single certificate
            example: >-
              It must contain only the single certificate that signs the OpenShift Container Platform certificates.

  - id: cert-wrong-ca
    details:
      openshift-half-redeployed:
        fatal: true
        cleared_by: []
        summary: An earlier change of the cluster's CA was not finished.
        remedy: Run playbooks/redeploy-certificates.yml with -e openshift_redeploy_openshift_ca=true.
        from: openshift-ansible 3.11
        match:
          - pattern: Detected an incomplete OpenShift CA redeployment
            example: Detected an incomplete OpenShift CA redeployment.

  - id: hostname-mismatch
    details:
      openshift-node-name:
        fatal: true
        cleared_by: []
        summary: The node is registered as {holder}, and the upgrade would call it {taken}.
        remedy: >-
          Set openshift_kubelet_name_override={holder} for {host|the host} in the inventory, or make hostname print that
          name.
        from: openshift-ansible 3.10
        match:
          - pattern: >-
              existing name in config: (?P<holder>[\w.-]+); discovered nodename from openshift_facts:
              (?P<taken>[\w.-]*\w)
            example: >-
              nodeName mismatch from node's config; existing name in config: n1.test; discovered nodename from
              openshift_facts: n1

symptoms:
  - id: openshift-addon-wait
    why: >-
      The installer's report that a component's pods did not come up. oc get pods --all-namespaces -o wide and their
      events say why.
    suspects: [cni-broken, image-pull, dns-resolution]
    cleared_by: []
    quiet: 0
    from: openshift-ansible 3.9 to 3.11
    match:
      - pattern: '\] FAILED: (Console|Catalog) install failed'
        example: 'TASK [openshift_web_console : Report console errors] FAILED: Console install failed.'
      - pattern: >-
          (Wait for the ServiceMonitor CRD to be created|Verify that TSB is running|Poll for OpenShift pod deployment
          success|Wait for the sync daemonset to become ready and available)\] FAILED
        example: 'TASK [template_service_broker : Verify that TSB is running] FAILED: non-zero return code'

  - id: openshift-upgrade-incomplete
    why: The installer's report that some hosts dropped out. The reason is in their own failed task, earlier in the run.
    cleared_by: []
    quiet: 0
    from: openshift-ansible 3.6 to 3.11
    match:
      - pattern: 'Upgrade cannot continue\. The following \w+ did not [\w ]+: (?P<at>[\w.-]+(,[\w.-]+){0,20})'
        example: 'Upgrade cannot continue. The following hosts did not complete etcd backup: m1.test,m2.test'

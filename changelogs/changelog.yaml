---
ancestor: null
releases:
  1.0.0:
    release_date: "2026-12-25"
    changes:
      release_summary: Pre-flight, diagnosis, interception and repair for openshift-ansible 3, Kubespray and kubeadm.
  1.1.0:
    release_date: "2026-12-26"
    changes:
      release_summary: RHEL 7's own parts, the whole cluster, probes in pre-flight, and a reason for any failed install.
      minor_changes:
        - Pre-flight tries ports, MTU, the API, registries and downloads. ``nodedoctor_probes=none`` turns that off.
        - Diagnose reads the way to the API, etcd, node conditions, system pods and upgrades.
        - "``nodedoctor explain`` takes ``--installer`` and ``--markdown``, reads archives and sos reports, and knows k3s and RKE2."
        - "``nodedoctor check-rules`` runs a rule file's examples."
        - Repair records each step on the host, and fails when the cause is still there.
        - "``openstack_login`` takes proxy settings and ``kubernetes_version``, and returns ``failure`` and ``stopped``."
        - A host's cell for a check that does not apply to it is ``n/a``.
      bugfixes:
        - The rules load with PyYAML 3.10, and units are read on systemd 219.
        - The callback leaves a task's action, arguments and tolerated failures as they are.
        - A report's ``resume`` is null where a log does not show the playbook.
      security_fixes:
        - Secrets are found by where they stand, and config files leave a host without their words.

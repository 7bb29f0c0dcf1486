---
ancestor: null
releases:
  1.0.0:
    release_date: "2026-12-25"
    changes:
      release_summary: Pre-flight, diagnosis, interception and repair for openshift-ansible 3, Kubespray and kubeadm.

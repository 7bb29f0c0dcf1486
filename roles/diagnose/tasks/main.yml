---
# Most releases of Ansible 2.9 know the imports only by their short names.
- name: Collect evidence
  import_tasks: collect.yml # noqa: fqcn[action-core]

- name: Name the cause
  nodedoctor.cluster.report:
    phase: diagnose
  run_once: true # noqa: run-once[task]

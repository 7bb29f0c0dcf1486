---
- name: Collect evidence
  ansible.builtin.import_tasks: collect.yml

- name: Name the cause
  nodedoctor.cluster.report:
    phase: diagnose
  run_once: true # noqa: run-once[task]

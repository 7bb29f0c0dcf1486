---
- name: Collect the masters' evidence
  nodedoctor.cluster.collect:
    phase: diagnose
    hosts: masters
  any_errors_fatal: true

- name: Collect the other hosts' evidence
  nodedoctor.cluster.collect:
    phase: diagnose
    hosts: others
  any_errors_fatal: true

---
- name: Repair, and then pass pre-flight
  hosts: nodes
  gather_facts: false
  vars:
    nodedoctor_installer_version: 3.10.47-1
    nodedoctor_repair: [hostname-mismatch]
  roles:
    - role: nodedoctor.cluster.repair
    - role: nodedoctor.cluster.preflight

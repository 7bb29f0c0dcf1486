---
- name: Predict what would fail the install
  hosts: all
  gather_facts: false
  # One report needs every host's evidence first.
  strategy: linear
  any_errors_fatal: true
  roles:
    - role: nodedoctor.cluster.preflight

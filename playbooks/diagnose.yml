---
- name: Name the cause of a failed install
  hosts: all
  gather_facts: false
  # One report needs every host's evidence first.
  strategy: linear
  roles:
    - role: nodedoctor.cluster.diagnose

---
- name: Apply the safe fixes that are asked for
  hosts: all
  gather_facts: false
  # One report needs every host's evidence first.
  strategy: linear
  roles:
    - role: nodedoctor.cluster.repair

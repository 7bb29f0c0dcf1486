---
- name: Apply the safe fixes that are asked for
  # An empty inventory has to fail, and a play with no hosts would pass.
  hosts: "{{ 'all' if groups['all'] | default([true]) else 'localhost' }}"
  gather_facts: false
  # One report needs every host's evidence first.
  strategy: linear
  roles:
    - role: nodedoctor.cluster.repair

---
- name: Name the cause of a failed install
  # An empty inventory has to fail, and a play with no hosts would pass.
  hosts: "{{ 'all' if groups['all'] | default([true]) else 'localhost' }}"
  gather_facts: false
  # One report needs every host's evidence first.
  strategy: linear
  roles:
    - role: nodedoctor.cluster.diagnose

---
- name: Predict what would fail the install
  # An empty inventory has to fail, and a play with no hosts would pass.
  hosts: "{{ 'all' if groups['all'] | default([true]) else 'localhost' }}"
  gather_facts: false
  # One report needs every host's evidence first.
  strategy: linear
  any_errors_fatal: true
  # The installer's --tags must not skip this.
  tags: [always, nodedoctor]
  roles:
    - role: nodedoctor.cluster.preflight

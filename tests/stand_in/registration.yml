---
- name: Wait for the nodes
  hosts: "{{ targets | default('nodes') }}"
  gather_facts: false
  tasks:
    - name: Wait for the node to register
      oc_obj:
        state: list
        kind: node
        name: "{{ inventory_hostname }}"
      register: get_node
      until: get_node.module_results.results[0].metadata is defined
      retries: "{{ tries | default(30) }}"
      delay: 1
      delegate_to: "{{ groups.masters[0] }}"

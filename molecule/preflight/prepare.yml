---
- name: Give the master a short hostname, which 3.10.47-1 cannot wait for
  hosts: masters
  gather_facts: false
  tasks:
    - name: Set the hostname
      nodedoctor.cluster.set_hostname:
        name: "{{ inventory_hostname_short }}"

---
- name: Run pre-flight, and deploy only if it passes
  hosts: nodes
  gather_facts: false
  vars:
    nodedoctor_installer_version: 3.10.47-1
  tasks:
    - name: Check and deploy
      block:
        - name: Check
          ansible.builtin.import_role:
            name: nodedoctor.cluster.preflight

        - name: Deploy
          ansible.builtin.copy:
            dest: /root/outcome
            content: deployed
            mode: "0600"
      rescue:
        - name: Note that the deploy was stopped
          ansible.builtin.copy:
            dest: /root/outcome
            content: stopped
            mode: "0600"

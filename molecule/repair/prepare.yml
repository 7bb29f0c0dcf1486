---
- name: Plant the same fault
  ansible.builtin.import_playbook: ../preflight/prepare.yml

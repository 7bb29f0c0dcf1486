---
# The shape of the installer's node start: ignore the failure, print the journal, and then fail.
- name: Start the nodes
  hosts: "{{ targets | default('nodes') }}"
  gather_facts: false
  tasks:
    - name: Start the node service
      systemd:
        name: origin-node
        state: restarted
      register: node_start
      ignore_errors: true

    - name: Report a failed start
      when: node_start is failed
      block:
        - name: Read the journal
          command: journalctl --no-pager -n 300 -u origin-node
          register: journal

        - name: Print the journal
          debug:
            msg: "{{ journal.stdout_lines }}"

        - fail:
            msg: Node start failed.

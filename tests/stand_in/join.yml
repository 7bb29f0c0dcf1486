---
# The deadlock: the start blocks, and approval is the next play.
- import_playbook: start.yml

- name: Approve the nodes' requests
  hosts: masters[0]
  gather_facts: false
  tasks:
    - name: Approve whatever is pending
      shell: oc get csr -o name | xargs -r oc certificate approve
      environment:
        KUBECONFIG: /etc/origin/master/admin.kubeconfig

- import_playbook: registration.yml

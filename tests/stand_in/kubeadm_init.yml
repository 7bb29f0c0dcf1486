---
# Kubespray's shape: one try, and on failure a second task that retries.
- name: Initialise the control plane
  hosts: all
  gather_facts: false
  vars:
    init: sh -c 'echo try >>/run/lab/tries; kubeadm init --config /etc/kubeadm.yaml'
  tasks:
    - name: Initialise
      block:
        - name: First try
          command: "{{ init }}"
          register: kubeadm_init
          failed_when: kubeadm_init.rc != 0 and "immutable" not in kubeadm_init.stderr
      rescue:
        - name: Retry
          command: "{{ init }}"
          register: kubeadm_init
          retries: 2
          delay: 1
          until: kubeadm_init is succeeded or "immutable" in kubeadm_init.stderr
          failed_when: kubeadm_init.rc != 0 and "immutable" not in kubeadm_init.stderr

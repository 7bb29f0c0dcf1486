---
- name: Wait for the control plane
  hosts: masters
  gather_facts: false
  tasks:
    - name: Wait for the pods to be ready
      oc_obj:
        state: list
        kind: pod
        name: "master-{{ item }}-{{ inventory_hostname }}"
        namespace: kube-system
      register: control_plane_pods
      until: >-
        control_plane_pods.module_results is defined and
        control_plane_pods.module_results.results[0].get('status', {}).get('conditions', [])
        | selectattr('type', 'match', 'Ready$') | map(attribute='status') | list == ['True']
      retries: "{{ tries | default(72) }}"
      delay: "{{ pause | default(5) }}"
      with_items: "{{ components | default(['etcd', 'api', 'controllers']) }}"
      ignore_errors: true

    - name: Report a failed wait
      fail:
        msg: Control plane pods didn't come up and become ready
      when: control_plane_pods is failed

---
# Shared by every scenario. The hosts come from tests/lab: see docs/testing.md.
prerun: false
ansible:
  cfg:
    ssh_connection:
      pipelining: true
  executor:
    args:
      ansible_playbook:
        - --inventory=${LAB_INVENTORY}
scenario:
  test_sequence:
    - prepare
    - converge
    - idempotence
    - verify
verifier:
  name: testinfra
  options:
    ansible-inventory: ${LAB_INVENTORY}
    p: "no:cacheprovider"

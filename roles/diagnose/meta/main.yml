---
galaxy_info:
  author: The nodedoctor authors
  description: Name the cause of a failed install
  license: GPL-3.0-or-later
  min_ansible_version: "2.9"
dependencies: []

---
scenario:
  name: repair

---
scenario:
  name: preflight

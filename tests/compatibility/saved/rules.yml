# A user's rule file that uses every key of format 1.
format: 1
causes:
  - id: security-agent
    title: A security agent blocks a program that the node needs.
    summary: The agent on {host} blocked {path|a program}.
    remedy: Run agentctl allow {path}, and restart {unit}.
    decide: agentctl denials
    priority: 4
    fatal: true
    lasting: true
    cleared_by: [agent-allowed, started, healthy]
    match:
      - agent denied the exec of (?P<path>\S+)
    unless:
      - audit only
    details:
      socket:
        summary: The agent blocked the socket {socket}.
        remedy: Run agentctl allow-socket {socket:text}
        match:
          - agent denied the socket (?P<socket>\S+)
  - id: licence-low
    title: The agent's licence runs out soon.
    remedy: Renew the licence.
    severity: warning
    confidence: likely
    quiet: 0
    requires: [agent-loaded]
    ruled_out_by: [agent-allowed]
    symptom_of: [swap]
    match:
      - agent licence ends in \d+ days
  - id: unknown-flag
    match:
      - the wrapper does not take the option
symptoms:
  - id: agent-restart
    why: The agent restarts whatever it has stopped.
    suspects: [security-agent, selinux]
    fatal: true
    match:
      - agent killed the process
noise:
  - id: agent-heartbeat
    why: The agent reports to its server.
    until: always
    match:
      - agent heartbeat failed
marks:
  - id: agent-loaded
    timeline: start
    match:
      - agent policy loaded
  - id: agent-allowed
    timeline: recovery
    match:
      - agent now allows (?P<path>\S+)

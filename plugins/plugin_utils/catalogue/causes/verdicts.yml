---
# The verdict for a failure that no rule knows. Each detail words the next step; relations.yml says which is taken.
format: 1
causes:
  - id: undetermined
    title: Something failed, but the evidence holds only symptoms.
    summary: "{story|Something failed, but the evidence holds only symptoms.}"
    remedy: "Run this on the failing host, and explain its output: journalctl -u {unit} -n 5000 --no-pager"
    priority: 99
    confidence: likely
    details:
      task:
        remedy: >-
          No rule knows this message, so act on its own words. Run the playbook again with -vvv to see the task's file
          and arguments.
      censored:
        remedy: >-
          The task hides its result with no_log. Turn that off for this task and run it again. The output may then
          hold secrets.
      retrying:
        remedy: >-
          Let the task use up its retries, or run it again with -vvv, which shows why each try fails. If it waits for
          a node or a pod, explain that host's journal: journalctl -u {unit} -n 5000 --no-pager
      recap:
        remedy: >-
          Explain the whole output of the playbook. The reason is in the last line for that host that starts with
          "fatal:" or "failed:".
      command:
        summary: "{story|A command ended with an error that no rule knows.}"
        remedy: >-
          No rule knows this message, so act on its own words. If it is about a wait or a timeout, explain that host's
          journal: journalctl -u {unit} -n 5000 --no-pager
      process:
        remedy: >-
          No rule knows this message, so act on its own words. The lines before it may say more:
          journalctl -u {unit} -n 200 --no-pager
      unit:
        remedy: >-
          The reason is in the service's journal. Run this on the failing host, and explain its output:
          journalctl -u {unit} -n 5000 --no-pager
      service:
        summary: "{story|The service is still waiting when the log ends, and does not say why.}"
        remedy: >-
          Run this on the failing host, and explain its output:
          {journal|journalctl -u 'k3s*' -u 'rke2-*' -n 2000 --no-pager}
      checks:
        summary: "{story|The output ends before the command has got past its first phase.}"
        remedy: If it hangs there, run the command again with --v=5, which shows what it waits for, and explain that.
      add-on:
        remedy: >-
          See whether every node is Ready and which pods do not run: {client} get nodes; {client} get pods
          --all-namespaces. Then explain the output of {client} describe and {client} logs for such a pod.
      node-missing:
        remedy: >-
          The reason is on the missing node, and not where the task ran. Run this on that node, and explain its
          output: journalctl -u {unit} -n 5000 --no-pager
      control-plane:
        summary: "{story|The control plane has not come up, and these lines do not say why.}"
        remedy: >-
          On the control plane's host, find the container that exits with crictl ps -a (or docker ps -a),
          and explain its log together with journalctl -u {unit} -n 5000 --no-pager
      pod:
        remedy: >-
          Explain the pod's own log and events: {client} -n {namespace} logs --previous {pod}, and
          {client} -n {namespace} describe pod {pod}. Where the API is down, use crictl logs (or docker logs).

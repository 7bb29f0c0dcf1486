import argparse

from benchmarks import hosts, logs, scale

BENCHMARKS = {
    "log": logs.large_log,
    "log-shapes": logs.shapes_of_log,
    "preflight": hosts.preflight,
    "callback": hosts.callback,
    "wrong-name": hosts.wrong_name,
    "scale": scale.replayed_hosts,
    "api-calls": scale.api_calls,
    "hundred-hosts": hosts.hundred_hosts,
}

parser = argparse.ArgumentParser(prog="scripts/benchmark")
parser.add_argument("names", nargs="*", choices=list(BENCHMARKS), help="all but hundred-hosts by default")
missed = 0
for name in parser.parse_args().names or list(BENCHMARKS)[:-1]:
    for what, figure, limit in BENCHMARKS[name]():
        missed += figure > limit
        print(f"{'MISSED' if figure > limit else 'ok':6} {figure:8.2f} (limit {limit:g})  {what}", flush=True)
raise SystemExit(bool(missed))

from ansible_collections.nodedoctor.cluster.plugins.module_utils.parsers import condensing


def test_a_flag_dump_and_a_flood_do_not_push_out_the_fatal_line():
    fatal = "F0101 00:00:01.000000 7 server.go:1] the reason"
    flags = [f"I0101 00:00:00.000000 7 flags.go:33] FLAG: --{'x' * n}" for n in range(900)]
    chatter = [f"I0101 00:00:02.000000 8 a.go:1] syncing {'y' * n}" for n in range(900)]
    kept = condensing.condense([fatal, *flags, *chatter, *["W0101 00:00:03.000000 8 cni.go:1] no networks"] * 900])
    assert kept[0] == fatal
    assert len(kept) == condensing.LINES_KEPT


def test_a_programs_help_does_not_push_out_its_earlier_exits():
    def life(pid):
        words = [f"n kubelet[{pid}]: {'a' * n} is what this flag does" for n in range(300)]
        flags = [f"n kubelet[{pid}]:       --{'b' * n} string      a flag" for n in range(1, 300)]
        fatal = f"n kubelet[{pid}]: F0101 00:00:00.000000 {pid} server.go:1] unknown flag: --old"
        return [*words, *flags, fatal, "n systemd[1]: kubelet.service: Main process exited, code=exited, status=255"]

    kept = condensing.condense([line for pid in range(5) for line in life(pid)])
    assert (sum("exited" in line for line in kept), sum("a flag" in line for line in kept)) == (5, 0)

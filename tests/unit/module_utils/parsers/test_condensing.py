from ansible_collections.nodedoctor.cluster.plugins.module_utils.parsers import condensing


def test_a_flag_dump_and_a_flood_do_not_push_out_the_fatal_line():
    fatal = "F0101 00:00:01.000000 7 server.go:1] the reason"
    flags = [f"I0101 00:00:00.000000 7 flags.go:33] FLAG: --{'x' * n}" for n in range(900)]
    chatter = [f"I0101 00:00:02.000000 8 a.go:1] syncing {'y' * n}" for n in range(900)]
    kept = condensing.condense([fatal, *flags, *chatter, *["W0101 00:00:03.000000 8 cni.go:1] no networks"] * 900])
    assert kept[0] == fatal
    assert len(kept) == condensing.LINES_KEPT

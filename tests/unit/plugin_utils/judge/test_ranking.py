"""The judge alone, on a made-up catalogue: it has to work for causes that it has never heard of."""

import itertools
from types import SimpleNamespace

import pytest
from ansible_collections.nodedoctor.cluster.plugins.plugin_utils.catalogue import rule_file
from ansible_collections.nodedoctor.cluster.plugins.plugin_utils.catalogue.rules import Catalogue, Origin
from ansible_collections.nodedoctor.cluster.plugins.plugin_utils.checks.casebook import Account, Casebook, fact
from ansible_collections.nodedoctor.cluster.plugins.plugin_utils.judge.ranking import rank, weigh

RULES = """
causes:
  - {id: a, title: T, remedy: R, priority: 10, details: {other: {}, down: {}}}
  - {id: b, title: T, remedy: R, priority: 20}
  - {id: c, title: T, remedy: R, priority: 30, symptom_of: [b, a]}
  - {id: d, title: T, remedy: R, priority: 89}
  - {id: e, title: T, remedy: R, priority: 90}
  - {id: deadly, title: T, remedy: R, priority: 50, fatal: true}
  - {id: lasting, title: T, remedy: R, lasting: true}
  - {id: hunch, title: T, remedy: R, confidence: possible}
  - {id: needy, title: T, remedy: R, confidence: possible, requires: [fine]}
  - {id: cloud, title: T, remedy: R}
  - {id: usual, title: T, remedy: R}
  - {id: unknown, title: T, remedy: R, priority: 99, confidence: likely, details: {task: {}, first: {}, second: {}}}
symptoms:
  - {id: hint, why: W, match: x, suspects: [b, a]}
  - {id: many-hints, why: W, match: x, suspects: [e, d, c, b, a]}
  - {id: plain, why: W, match: x}
  - {id: words, why: W, match: x}
noise:
  - {id: hum, why: W, match: x}
marks:
  - {id: started, match: x}
  - {id: healthy, match: x}
  - {id: fine, match: x}
"""
RELATIONS = SimpleNamespace(
    verdict="unknown",
    usual_suspects=["usual"],
    cloud_suspects=["cloud"],
    acquitted_by={"fine": ["a"]},
    telling_symptoms=["words"],
    next_steps=[("fine", "first"), ("plain", "second"), ("hum", "first")],
)
CATALOGUE = Catalogue([Origin(rule_file.parse("rules", RULES), True)], [], RELATIONS)
CATALOGUE.profiles["any"] = SimpleNamespace(node_units=["agent"])


class Case(Casebook):
    def __init__(self, phase="diagnose", warn_only=(), **hosts):
        super().__init__(CATALOGUE)
        self.phase, self.run = phase, {"warn_only": warn_only} if warn_only else {}
        self.by_name = {
            name: SimpleNamespace(has_started=entry.pop("started", False), entry=entry) for name, entry in hosts.items()
        }
        self.hosts = self.nodes = list(self.by_name.values())

    def see(self, cause, host="h", source="log", detail="general", **attributes):
        seen = self.observe(cause, detail, host, [fact(source, cause)])
        vars(seen).update(attributes)
        return seen

    def line(self, name, host="h", text="line", source="log", **attributes):
        rule = next(rule for rule in CATALOGUE.rules if rule.id == name)
        vars(self.note_line(rule, host, 1, fact(source, text))).update(attributes)

    def account(self, host="h", texts=("said",), step="task", unit="", **attributes):
        account = Account(f"story of {texts[0]}", [fact("log", text) for text in texts], step, unit)
        vars(account).update(attributes)
        self.note_account(host, account)

    def mark(self, name, host):
        self.marks_seen.setdefault(name, []).append((None, host, {}))

    def found(self):
        weigh(self)
        return [f"{seen.rule.id}{'?' * (seen.confidence == 'possible')}@{seen.host}" for seen in self.observations]

    def verdict(self):
        weigh(self)
        return self.observations[0]

    def suspects(self):
        return sorted(name for name in self.found() if "?" in name)


def texts(seen):
    return [quote["text"] for quote in seen.evidence]


# In each pair the first outranks the second, although the second is better by whatever counts next.
PAIRS = [
    ({"cause": "e", "confidence": "likely"}, {"cause": "a", "confidence": "possible"}),
    ({"cause": "e", "confidence": "possible"}, {"cause": "a", "severity": "warning"}),
    ({"cause": "e", "severity": "warning"}, {"cause": "a", "severity": "info"}),
    ({"cause": "d", "over": True}, {"cause": "e"}),
    ({"cause": "a", "predicted": True}, {"cause": "a", "over": True}),
    ({"cause": "a", "confidence": "likely"}, {"cause": "a", "predicted": True}),
    ({"cause": "b"}, {"cause": "deadly", "confidence": "likely"}),
    ({"cause": "deadly"}, {"cause": "a"}),
    ({"cause": "b", "check": "host"}, {"cause": "a"}),
    ({"cause": "b", "check": "host"}, {"cause": "deadly", "check": "host"}),
    ({"cause": "deadly"}, {"cause": "d", "check": "host"}),
    ({"cause": "a"}, {"cause": "b", "values": {"x": 1}}),
    ({"cause": "deadly", "check": "host"}, {"cause": "deadly", "values": {"x": 1}}),
    ({"cause": "a", "values": {"x": 1}}, {"cause": "a"}),
]


@pytest.mark.parametrize(("better", "worse"), PAIRS)
def test_what_ranks_first(better, worse):
    case = Case()
    assert rank(case.see(**better)) < rank(case.see(**worse))


def test_the_order_of_observing_does_not_matter():
    for causes in itertools.permutations(["deadly", "a", "e"]):
        case = Case()
        for cause in causes:
            case.see(cause)
        assert case.found() == ["deadly@h", "a@h", "e@h"]


@pytest.mark.parametrize(
    ("refutation", "left"),
    [
        ({"cause": "a", "host": "h"}, []),
        ({"cause": "b", "host": "h"}, ["a@h"]),
        ({"cause": "a", "host": "i"}, ["a@h"]),
        ({"cause": "a", "host": "h", "detail": "general"}, []),
        ({"cause": "a", "host": "h", "detail": "other"}, ["a@h"]),
        ({"cause": "a", "host": "h", "seen_by": "logs"}, []),
        ({"cause": "a", "host": "h", "seen_by": "dns"}, ["a@h"]),
    ],
)
def test_a_refutation_holds_for_what_it_names_even_if_that_is_seen_later(refutation, left):
    case = Case()
    case.refute(**refutation)
    case.see("a")
    assert len(case.errors()) == len(left)
    assert case.found() == left


@pytest.mark.parametrize(
    ("doubts", "over", "left"),
    [
        ([True], False, ["unknown@h", "a?@h"]),
        ([True], True, ["a@h"]),
        ([True, False], False, ["unknown@h", "usual?@h"]),
    ],
)
def test_doubt_leaves_a_suspect(doubts, over, left):
    case = Case()
    case.see("a", over=over)
    case.note_failure("h", fact("log", "failed"))
    for doubt in doubts:
        case.refute("a", "h", leaves_doubt=doubt)
    assert case.found() == left


def traced(*workers):
    case = Case(m={}, n={}, v={}, w={})
    for host in workers:
        case.see("a", host)
        case.note_failure(host, fact("log", "failed"))
    case.current_check = "tracer"
    case.trace("a", ["m", "n"], "down", [fact("port", "closed")])
    return case


def test_what_follows_from_another_host_is_that_hosts_finding():
    case = traced("w", "v")
    root, warning, foreseen = (
        case.see("b", "n"),
        case.see("d", "m", severity="warning"),
        case.see("e", "m", predicted=True),
    )
    assert case.found() == ["b@n", "e@m", "d@m"]
    assert (root.affected, warning.affected, foreseen.affected) == (["v", "w"], [], [])


def test_a_host_with_no_error_of_its_own_gets_the_tracers_finding():
    case = traced("w", "v", "m")
    case.see("b", "v")
    assert case.found() == ["a@m", "b@v"]
    seen = case.observations[0]
    assert (seen.rule.detail, seen.check, seen.values, seen.affected) == ("down", "tracer", {"count": 2}, ["v", "w"])
    assert texts(seen) == ["closed"]


def test_nothing_is_traced_where_nobody_suffers():
    assert traced().found() == []


def test_the_tracers_own_finding_is_the_root_and_two_traces_unite():
    case = traced("w")
    root = case.see("a", "n")
    case.see("a", "v")
    case.see("b", "x")
    case.trace("b", ["n"], "general", [])
    assert (case.found(), root.affected) == (["a@n"], ["v", "w", "x"])


def test_what_was_tolerated_counts_only_where_nothing_else_explains():
    case = Case()
    for host in "hij":
        case.see("a", host, was_tolerated=True)
    sure = case.see("b", "h")
    case.see("d", "i", severity="warning")
    assert case.found() == ["b@h", "a@i", "a@j", "d@i"]
    assert (sure.confidence, case.observations[1].confidence) == ("proven", "likely")


def test_a_tolerated_hunch_does_not_become_surer():
    case = Case()
    case.see("hunch", was_tolerated=True)
    assert case.found() == ["unknown@h", "hunch?@h"]


def test_a_host_that_is_coming_up_keeps_only_what_cannot_pass():
    case = Case(h={}, i={}, j={})
    case.coming_up = {"h", "j"}
    for cause, host in (("a", "h"), ("deadly", "h"), ("lasting", "h"), ("a", "i")):
        case.see(cause, host)
    case.see("b", check="dns")
    case.note_failure("j", fact("log", "failed"))
    assert case.found() == ["b@h", "deadly@h", "lasting@h", "a@i"]


@pytest.mark.parametrize(
    ("own", "other", "failed", "seen", "expected"),
    [
        ({}, {}, False, {}, ("error", "proven")),
        ({}, {}, True, {}, ("error", "proven")),
        ({"started": True}, {}, False, {}, ("warning", "proven")),
        ({"awaited": {}}, {}, False, {}, ("warning", "proven")),
        ({"started": True}, {}, True, {}, ("warning", "possible")),
        ({"awaited": {}}, {}, True, {}, ("warning", "possible")),
        ({"started": True}, {}, True, {"check": "inventory"}, ("warning", "proven")),
        ({}, {"started": True}, False, {}, ("warning", "proven")),
        ({"is_new": True}, {"started": True}, False, {}, ("error", "proven")),
        ({"started": True}, {}, False, {"predicted": False}, ("error", "proven")),
        ({"started": True}, {}, True, {"severity": "info"}, ("info", "proven")),
        ({"started": True}, {}, False, {"host": "elsewhere"}, ("error", "proven")),
    ],
)
def test_what_was_only_foreseen(own, other, failed, seen, expected):
    case = Case(h=dict(own), i=dict(other))
    one = case.see("a", **{"predicted": True, **seen})
    if failed:
        case.note_failure("h", fact("log", "failed"))
    weigh(case)
    assert (one.severity, one.confidence) == expected


def test_before_an_install_what_is_foreseen_stays_an_error():
    case = Case("preflight", h={"started": True})
    case.see("a", predicted=True)
    assert case.verdict().is_error


@pytest.mark.parametrize(
    ("hosts", "root", "is_a_symptom"),
    [
        ({}, {}, True),
        ({}, {"host": "i"}, True),
        ({}, {"host": "i", "source": "other"}, False),
        ({}, {"host": "", "source": "other"}, True),
        ({}, {"over": True}, False),
        ({}, {"predicted": True}, False),
        ({}, {"severity": "warning"}, False),
        ({"h": {}}, {}, True),
        ({"h": {}}, {"host": "i"}, False),
        ({"h": {}}, {"host": ""}, False),
    ],
)
def test_a_cause_is_a_symptom_only_of_one_that_is_there_now(hosts, root, is_a_symptom):
    case = Case(**hosts)
    effect = case.see("c")
    case.see("b", **root)
    assert ("c@h" not in case.found()) == is_a_symptom
    assert case.consequences == [(effect, "b")] * is_a_symptom


def test_a_symptom_with_no_host_follows_from_the_first_of_its_roots_by_name():
    case = Case()
    effect = case.see("c", "", "other")
    case.see("b")
    case.see("a")
    weigh(case)
    assert case.consequences == [(effect, "a")]


@pytest.mark.parametrize(
    ("hosts", "failure", "is_unexplained"),
    [
        ({}, ("h", "other"), False),
        ({}, ("i", "log"), False),
        ({}, ("", "other"), False),
        ({}, ("i", "other"), True),
        ({"h": {}, "i": {}}, ("i", "log"), True),
        ({"h": {}, "i": {}}, ("stranger", "other"), False),
    ],
)
def test_which_failures_a_cause_explains(hosts, failure, is_unexplained):
    case = Case(**hosts)
    case.see("a")
    case.see("needy", "h")
    case.see("needy", "k")
    case.note_failure(failure[0], fact(failure[1], "failed"))
    assert case.found() == ["a@h"] + ["unknown@i", "needy?@k"] * is_unexplained


@pytest.mark.parametrize(("failed", "found"), [([""], [""]), (["", "h"], ["h"]), (["i", "", "h"], ["h", "i"])])
def test_a_failure_with_no_host_is_told_only_if_there_is_no_other(failed, found):
    case = Case(h={})
    for host in failed:
        case.note_failure(host, fact("log", "failed"))
    assert [name for name in case.found() if "?" not in name] == [f"unknown@{host}" for host in found]


@pytest.mark.parametrize(
    ("hosts", "cause", "found"),
    [({}, "hunch", ["unknown@h", "hunch?@h"]), ({}, "needy", []), ({"h": {}}, "hunch", [])],
)
def test_a_hunch_in_a_log_is_a_failure(hosts, cause, found):
    case = Case(**hosts)
    case.see(cause)
    assert case.found() == found
    assert all(texts(seen) == [cause] for seen in case.observations)


def test_what_may_not_block_is_a_warning():
    case = Case(warn_only=["a"], h={}, i={"can_block": False})
    seen = [case.see("a"), case.see("b"), case.see("b", "i"), case.see("d", "i", severity="info"), case.see("b", "j")]
    weigh(case)
    assert [one.severity for one in seen] == ["warning", "error", "warning", "info", "error"]


def test_with_no_words_the_last_signs_are_quoted():
    case = Case()
    for text in "12345":
        case.note_failure("h", fact("log", text))
    verdict, suspect = case.verdict(), case.observations[1]
    assert (verdict.rule.detail, verdict.values, texts(verdict)) == ("general", {}, ["3", "4", "5"])
    assert (suspect.rule.id, suspect.severity, texts(suspect)) == ("usual", "warning", ["5"])


def test_a_hosts_own_words_come_first_and_each_only_once():
    case = Case()
    case.account("", ["anyone's"])
    case.account("h", ["the whole message", "more"])
    case.line("words", text="whole", others=[fact("log", "earlier")])
    case.line("words", text="in a result", is_in_a_result=True)
    case.line("words", "", text="hostless")
    case.line("plain", text="says nothing")
    verdict = case.verdict()
    assert texts(verdict) == ["the whole message", "more", "anyone's", "earlier", "hostless"]
    assert verdict.values == {"story": "story of the whole message"}


def test_no_more_than_eight_lines_are_quoted():
    case = Case()
    case.account("", list("abcdefghij"))
    assert texts(case.verdict()) == list("abcdefgh")


def test_a_host_with_words_of_its_own_is_told_first():
    case = Case()
    case.line("words", "a", "a's")
    case.account("z")
    assert (case.found(), texts(case.observations[1])) == (["unknown@z", "unknown@a"], ["a's"])


@pytest.mark.parametrize(
    ("account", "lines", "marked", "step", "unit"),
    [
        ({"unit": "own"}, [], None, "task", "own"),
        ({"unit": "own"}, ["plain"], None, "second", "named"),
        ({"unit": "own", "is_final": True}, ["plain"], "h", "task", "own"),
        ({}, ["plain"], "h", "first", None),
        ({}, ["plain"], "", "first", None),
        ({}, ["plain"], "i", "second", "named"),
        ({}, ["hum", "hint"], None, "task", None),
    ],
)
def test_the_next_step(account, lines, marked, step, unit):
    case = Case()
    case.account(**account)
    case.account(step="second", unit="later")
    for name in lines:
        case.line(name, values={"unit": "named"})
        case.line(name, values={"unit": ""})
    if marked is not None:
        case.mark("fine", marked)
    verdict = case.verdict()
    assert (verdict.rule.detail, verdict.values.get("unit")) == (step, unit)


@pytest.mark.parametrize(
    ("given", "suspects"),
    [
        ({"lines": ["hint"]}, "a b"),
        ({"lines": ["hint"], "mark": "h"}, "b"),
        ({"lines": ["hint"], "mark": "i"}, "a b"),
        ({"lines": ["hint"], "cloud": True}, "a b cloud"),
        ({"lines": ["hint"], "account": {}}, "a b"),
        ({"lines": ["hint"], "account": {"has_reason": True}}, ""),
        ({"lines": ["hint"], "account": {"has_reason": True}, "cloud": True}, "cloud"),
        ({"lines": ["many-hints"]}, "b c d e"),
        ({"lines": ["many-hints"], "doubted": "e"}, "b c d e"),
        ({"lines": ["many-hints"], "doubted": "usual"}, "c d e usual"),
        ({"lines": ["plain"]}, "usual"),
        ({"lines": ["plain"], "cloud": True}, "cloud"),
        ({"lines": ["plain"], "doubted": "e"}, "e"),
        ({"lines": ["plain"], "unit": "agent"}, "usual"),
        ({"lines": ["plain"], "unit": "store"}, ""),
        ({"lines": ["words"]}, ""),
        ({"account": {}}, ""),
        ({"account": {}, "lines": ["plain"]}, "usual"),
        ({"account": {}, "hosts": {"h": {}}}, "usual"),
    ],
)
def test_only_what_is_left_open_is_suspected(given, suspects):
    case = Case(**given.get("hosts", {}))
    case.uses_cloud = given.get("cloud", False)
    for name in given.get("lines", []):
        case.line(name, values={"unit": given.get("unit", "")})
    if "account" in given:
        case.account(**given["account"])
    if "mark" in given:
        case.mark("fine", given["mark"])
    if "doubted" in given:
        case.see(given["doubted"], confidence="possible")
    assert case.suspects() == [f"{cause}?@h" for cause in suspects.split()]


def test_each_host_has_its_own_suspects_of_the_four():
    case = Case()
    case.line("many-hints", "h")
    case.line("hint", "i")
    assert case.suspects() == ["b?@h", "b?@i", "c?@h", "d?@h", "e?@h"]

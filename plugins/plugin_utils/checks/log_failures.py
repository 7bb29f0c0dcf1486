"""What failed in a log, on which host, and in which words, whether or not a rule knows the cause."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ...module_utils.redaction import redact
from ..catalogue.rules import CAUSE, SYMPTOM
from ..logs.ansible_output import RETRY
from ..logs.history import IN_ORDER, compare, first_label
from ..logs.prefix import NODE
from ..logs.quoting import REASON_LENGTH, quote, quote_hit, quote_text
from ..logs.runs import BETWEEN
from .casebook import Account, Line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..logs.history import History
    from ..logs.playbooks import Playbooks
    from ..logs.quoting import Quote
    from ..logs.runs import Result
    from ..logs.scanner import Hit, Record, Scan, Source
    from .case import Case
    from .casebook import Observation

LINES_OF_A_SYMPTOM = 4
TIMES_TO_RECUR = 3
# A node that has registered goes on complaining for a while, until its pods are up.
SECONDS_TO_SETTLE = 180
SECONDS_TO_RECUR = 60
TIMES_IN_A_FLOOD = 30
_VARYING = re.compile(r"\w*[0-9]\w*|\s")
# less ends a cut line with ">", and systemctl status puts dots in its place or near its end.
_ELLIPSIS = b"\xe2\x80\xa6".decode("utf-8")
_CUT_SHORT = re.compile(r"(?<![<\w])\w*(?<![=>-])>$|\w(?:\.\.\.\S{1,12}(?: \S{1,12})?|%s.{0,12})$" % _ELLIPSIS)
_WIDTH_OF_A_SCREEN = 79


def _unit_in(values):
    # type: (dict[str, str]) -> str
    return values.get("node_unit") or values.get("cluster_unit") or values.get("unit", "")


def _place(source, line):
    # type: (Source, int) -> str
    return " (%s:%d)" % (source.name, line) if source.is_a_file else ""


def _outlasts(records, success, count):
    # type: (list[Record], Record, int) -> bool
    first, last = records[0].time, records[-1].time
    if last and success.time and last - success.time < SECONDS_TO_SETTLE:
        return False
    return count >= TIMES_IN_A_FLOOD or bool(first and last and last - first >= SECONDS_TO_RECUR)


class Blame:
    """Whose fault a line tells of: which host's, and the cluster's or an application's."""

    def __init__(self, case, scan, names, histories):
        # type: (Case, Scan, dict[str, str], list[History]) -> None
        self._case = case
        self._programs = scan.matcher.programs
        self._names = names
        self._labels = {}  # type: dict[str, str]
        self._named_in = {}  # type: dict[Result, list[str]]
        for history in histories:
            for hit in history.current(CAUSE) + history.current(SYMPTOM):
                for record in hit.records if "at" in hit.values else []:
                    if record.result and record.result.status != BETWEEN:
                        self._named_in[record.result] = self._known(hit.values["at"])

    def _known(self, listed):
        # type: (str) -> list[str]
        """Give each host of a list the name that the report has for it. Evidence knows only its own hosts."""
        if not self._labels:
            self._labels = {first_label(name): name for name in sorted(self._case.by_name or self._names.values())}
        hosts = [name for name in re.split(r"[\s,'\"\[\]]+", redact(listed)) if name]
        hosts = [name if name in self._case.by_name else self._labels.get(first_label(name), name) for name in hosts]
        return [name for name in hosts if name in self._case.by_name or not self._case.hosts]

    def hosts(self, history, hit):
        # type: (History, Hit) -> list[str]
        result = hit.records[-1].result
        listed = hit.values.get("at") or (" ".join(result.all_hosts) if result and not hit.records[-1].speaker else "")
        return self._known(listed) or [history.host]

    def hosts_of_result(self, source, result):
        # type: (Source, Result) -> list[str]
        return self._named_in.get(result) or [source.host or self._names.get(result.at_fault, result.at_fault)]

    def is_an_applications(self, history, hit):
        # type: (History, Hit) -> bool
        relations = self._case.catalogue.relations
        is_in_parts = hit.rule.id in relations.told_in_several_lines and not hit.pod
        pods = [other.pod for other in (history.hits if is_in_parts else [hit]) if other.rule.id == hit.rule.id]
        pods = [pod for pod in pods if pod]
        is_the_clusters = hit.rule.id in relations.faults_of_the_node or any(
            map(self._programs.is_the_clusters_pod, pods)
        )
        return bool(pods) and not is_the_clusters


class Failures:
    def __init__(self, case, scan, histories, blame):
        # type: (Case, Scan, list[History], Blame) -> None
        self._case = case
        self._scan = scan
        self._histories = histories
        self._blame = blame
        self._relations = case.catalogue.relations
        self._quoted = []  # type: list[Quote]

    def _symptoms(self, history):
        # type: (History) -> list[Hit]
        return [
            hit
            for hit in history.current(SYMPTOM)
            if not (hit.is_beside_the_point or self._blame.is_an_applications(history, hit))
        ]

    def _note_result(self, source, result, stories):
        # type: (Source, Result, dict[str, str]) -> None
        reason, name = result.reason, redact(result.task.name)
        told = (reason.told(result.exception) if reason else []) or [
            redact(result.text) or "(the log does not hold its message)"
        ]
        task = 'Task "%s"' % name if name else "A task"
        if result.status == RETRY:
            story, step = task + " was still being retried when the log ends", "retrying"
        elif result.is_a_count:
            story, step = "The recap counts a failed task, which the log does not hold", "recap"
        else:
            story = "Ansible itself stopped" if result.is_ansibles_own else task + " stopped the play"
            step = "censored" if reason and reason.is_hidden else "task"
        # One task that failed on forty hosts is one story.
        story = stories.setdefault(story, "%s%s." % (story, _place(source, result.line)))
        account = Account(story, [quote_text(source, result.line, text) for text in told], step)
        account.is_final = step == "censored"
        earlier = result.earlier
        # A role may ignore or rescue the real failure, and then stop the play with a few words of its own.
        if earlier and earlier.reason and not earlier.is_past():
            account.evidence[:0] = [
                quote_text(source, earlier.line, one) for one in earlier.reason.told(earlier.exception)
            ]
        for host in self._blame.hosts_of_result(source, result):
            self._case.note_account(host, account)

    def _note_runs(self, source):
        # type: (Source) -> None
        playbooks, stories = source.playbooks, {}  # type: tuple[Playbooks, dict[str, str]]
        results = list(playbooks.failed_run.failures.values()) if playbooks.failed_run else []
        for result in results or ([playbooks.unfinished] if playbooks.unfinished else []):
            self._note_result(source, result, stories)
        self._case.stopping_tasks.update((redact(one.host), one.task.name) for one in results)
        self._case.playbooks += playbooks.playbooks
        if results or not self._case.plays:
            self._case.plays = (playbooks.failed_run or playbooks.run).plays or self._case.plays

    def _note_last_words(self, history, words, unit):
        # type: (History, list[Record], str) -> None
        last = words[-1]
        story = "%s ended with these words%s." % (unit or "A process", _place(last.source, last.line))
        account = Account(story, [quote(one, 0, REASON_LENGTH) for one in words], "process", unit)
        account.is_final = account.has_reason = True
        self._case.note_account(history.host, account)
        self._quoted += account.evidence

    def _note_process(self, history, hits):
        # type: (History, list[Hit]) -> None
        """Take the words of the process that ended last, or of the runtime or store that it needed."""
        ends = {}  # type: dict[str, tuple[list[Record], str]]
        for hit in sorted(hits, key=lambda hit: hit.rule.id in self._relations.telling_symptoms):
            unit = _unit_in(hit.values)
            last = hit.records[-1]
            if hit.rule.fatal and hit.rule.id in self._relations.telling_symptoms:
                is_a_unit = self._scan.matcher.programs.is_a_unit(last.speaker)
                known = ends.get(last.program, ([], last.speaker if is_a_unit else ""))[1]
                words = ends.get(last.program, ([], ""))[0]
                if not last.result or last.speaker or last.result.status == BETWEEN or not last.result.reason:
                    is_among_them = any(one.source is last.source and one.line == last.line for one in words[1:])
                    ends[last.program] = words if is_among_them and last.level == "fatal" else [last], known
            for record in hit.records:
                if record.last_words:
                    ends[last.program] = record.last_words, unit or ends.get(last.program, ([], ""))[1]
        for program in sorted(ends, key=lambda program: (program == NODE, program)):
            self._note_last_words(history, *ends[program])

    def _note_symptom(self, history, hit):
        # type: (History, Hit) -> None
        case, last = self._case, hit.records[-1]
        is_telling = hit.rule.id in self._relations.telling_symptoms
        if is_telling and not hit.rule.fatal and not hit.pod:
            # A command lists each of its errors on a line of its own.
            texts = {one.text.strip(' \t",[]'): one for one in hit.records if one.source is last.source}
            others = sorted(texts.values(), key=lambda one: one.position)[-LINES_OF_A_SYMPTOM:-1]
        else:
            others = []
        line, values = quote_hit(self._scan.matcher, hit, REASON_LENGTH)
        result = last.result if last.result and last.result.status != BETWEEN else None
        hosts = self._blame.hosts(history, hit)
        if result and "at" not in values and not last.speaker:
            hosts = self._blame.hosts_of_result(last.source, result)
        if hit.rule.id in self._relations.echoes_of_a_run and last.source.playbooks.failed_run:
            # The run has said it better, and on the host at fault.
            case.lines.append(Line(hit.rule, hosts[0], hit.count, line))
            return
        values["unit"] = _unit_in(values)
        if hit.pod:
            values.update(zip(("namespace", "pod"), hit.pod.split("/", 1)))
        for host in hosts:
            noted = case.note_line(hit.rule, host, hit.count, line)
            noted.values, noted.others = values, [quote(one, 0, REASON_LENGTH) for one in others]
            noted.is_in_a_result = bool(result and result.reason and result.status != RETRY)
        self._quoted += [line] if last.speaker else []

    def note(self):
        # type: () -> None
        for source in self._scan.sources:
            self._note_runs(source)
        for history in self._histories:
            hits = [hit for hit in self._symptoms(history) if hit.rule.id not in self._relations.last_resorts]
            hits = [hit for hit in hits if hit.rule.id not in self._relations.only_alone] or hits
            for hit in hits:
                self._note_symptom(history, hit)
            self._note_process(history, hits)

    def _is_a_complaint(self, record):
        # type: (Record) -> bool
        """The system and its daemons complain of much, and what Ansible printed is its run's to judge."""
        is_the_clusters = not record.speaker or record.level or self._scan.matcher.programs.is_a_part(record.speaker)
        return bool(is_the_clusters) and (not record.result or record.result.status == BETWEEN)

    def _recurring(self, history, hit, successes):
        # type: (History, Hit, list[Record]) -> list[Record]
        """Return the last of each message that comes again and again, up to the end and well after any success."""
        alike = {}  # type: dict[str, list[Record]]
        for one in filter(self._is_a_complaint, hit.records):
            if not successes or (one.level != "warning" and compare(one, successes[-1]) > 0):
                alike.setdefault(_VARYING.sub("", one.text), []).append(one)
        return [
            records[-1]
            for records in alike.values()
            if len(records) >= TIMES_TO_RECUR
            and history.seconds_after(records[-1]) <= hit.rule.quiet
            and (not successes or _outlasts(records, successes[-1], hit.count))
        ]

    def _last_complaints(self, history, successes):
        # type: (History, list[Record]) -> list[Record]
        hits = [hit for hit in self._symptoms(history) if hit.rule.id in self._relations.last_resorts]
        errors = [hit for hit in hits if hit.rule.id == self._relations.last_resort and not successes]
        records = [one for hit in errors for one in hit.records if self._is_a_complaint(one)]
        if len(records) < TIMES_TO_RECUR:
            records = [one for one in records if one.level != "warning"]
        records += [one for hit in hits if hit not in errors for one in self._recurring(history, hit, successes)]
        return sorted(records, key=lambda one: one.position)[-LINES_OF_A_SYMPTOM:]

    def _note_complaints(self, host, records, signs, was_well):
        # type: (str, list[Record], list[Quote], bool) -> None
        last = records[-1]
        what = "a message that keeps recurring, and" if was_well or last.level == "info" else "errors"
        story = "The log ends in %s that no rule knows%s." % (what, _place(last.source, last.line))
        unit = last.speaker if self._scan.matcher.programs.is_a_unit(last.speaker) else ""
        account = Account(story, signs + [quote(one, 0, REASON_LENGTH) for one in records], "command", unit)
        account.has_reason = not signs  # beside a symptom, they may be no more than its echo
        self._case.note_account(host, account)
        self._quoted += account.evidence

    def note_the_last_resort(self):
        # type: () -> None
        """`none` has to be earned. A log that ends in errors, and shows no success, has not earned it."""
        case, sources = self._case, self._scan.sources
        is_told = case.accounts or any(line.rule.id in self._relations.telling_symptoms for line in case.lines)
        if is_told or any(seen.severity == "error" for seen in case.observations):
            return
        signs = {host: quotes[-1:] for host, quotes in case.failures.items()}
        successes = {one.host: one.moments(self._relations.signs_of_success) for one in self._histories}
        well = sorted((one for moments in successes.values() for one in moments[-1:]), key=IN_ORDER)
        for history in self._histories:
            # A line that names no host may be about any.
            own = (successes[history.host] or successes.get("", [])) if history.host else well
            records = self._last_complaints(history, own)
            hosts = [host for host in signs if host == history.host or "" in (host, history.host)]
            for host in (hosts if signs else [history.host]) if records else []:
                self._note_complaints(host, records, signs.get(host, []), bool(own))
        if case.failures or case.observations:
            return
        runs = [source.playbooks.run for source in sources if source.playbooks.hosts]
        if any(not run.recap for run in runs):
            ignored = any(run.last_ignored for run in runs)
            how = "Ansible ignored the failures in these lines" if ignored else "No task failed in these lines"
            case.notes.append("%s, but they end before the playbook does. What stopped it may come later." % how)
        elif not (well or runs):
            case.notes.append("No rule knows a failure in these lines, but they do not show a node registering either.")

    def note_what_was_cut(self, observations):
        # type: (list[Observation]) -> None
        quotes = self._quoted + [one for seen in observations if seen.severity == "error" for one in seen.evidence]
        texts = [one["text"] for one in quotes if len(one["text"]) >= _WIDTH_OF_A_SCREEN]
        if not self._case.hosts and any(_CUT_SHORT.search(text[-40:]) for text in texts):
            self._case.notes.append(
                "A pager or systemctl status has cut these lines short. For all of the reason, run journalctl with "
                "--no-pager, or systemctl status with --full --no-pager."
            )

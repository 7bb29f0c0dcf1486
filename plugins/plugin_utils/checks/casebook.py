"""What the checks have observed so far, whether in a host's facts or in a log."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ..catalogue.rules import SYMPTOM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..catalogue.rules import Catalogue, Rule
    from ..logs.quoting import Quote as Quote


class Observation:
    """One cause, seen on one host. Findings are made by grouping these."""

    def __init__(self, rule, host, evidence, values):
        # type: (Rule, str, list[Quote], dict[str, object]) -> None
        self.rule = rule
        self.host = host
        self.evidence = evidence
        self.values = values
        self.severity = rule.severity
        self.confidence = rule.confidence
        self.check = "logs"
        self.rows = []  # type: list[list[str]]
        self.names = {}  # type: dict[str, str]
        self.affected = []  # type: list[str]
        self.predicted = False  # foreseen from the host's set-up, and not seen to happen
        self.over = False
        self.was_tolerated = False  # its task did not stop the play, though a later one did
        self.pod = ""
        self.program = ""
        self.task = ""  # "role : name" of the Ansible result that held the line
        self.delegate = ""  # where that task really ran
        self.count = 1
        self.age = 0

    @property
    def is_error(self):
        # type: () -> bool
        return self.severity == "error" and self.confidence != "possible"


class Line:
    """A symptom, or noise, on one host."""

    def __init__(self, rule, host, count, quote):
        # type: (Rule, str, int, Quote) -> None
        self.rule = rule
        self.host = host
        self.count = count
        self.quote = quote
        self.values = {}  # type: dict[str, str]
        self.others = []  # type: list[Quote]  # earlier lines of the same kind, which say something else
        self.is_in_a_result = False  # of a failed task, whose account has the words already


class Account:
    """What a task or a process that failed said of it, whether or not a rule knows the words."""

    def __init__(self, story, evidence, next_step, unit=""):
        # type: (str, list[Quote], str, str) -> None
        self.story = story
        self.evidence = evidence
        self.next_step = next_step  # a detail of the verdict
        self.unit = unit
        self.is_final = False  # no symptom tells a better next step
        self.has_reason = False  # in the process's own words, which no known cause has


class Refutation:
    """A check's word that a cause does not hold on a host. An empty `detail` or `seen_by` stands for any."""

    def __init__(self, cause, host, detail, seen_by, leaves_doubt):
        # type: (str, str, str, str, bool) -> None
        self.cause = cause
        self.host = host
        self.detail = detail
        self.seen_by = seen_by
        self.leaves_doubt = leaves_doubt

    def covers(self, seen):
        # type: (Observation) -> bool
        """What is true now casts no doubt on what is known to be over."""
        is_meant = self.detail in ("", seen.rule.detail) and self.seen_by in ("", seen.check)
        return is_meant and not (self.leaves_doubt and seen.over)


class Dependence:
    """A check's word that a cause, wherever it is seen, follows from whatever is wrong on other hosts."""

    def __init__(self, cause, hosts, otherwise):
        # type: (str, list[str], Observation) -> None
        self.cause = cause
        self.hosts = hosts
        self.otherwise = otherwise


def host_list(hosts, shown=1):
    # type: (list[str], int) -> str
    return ", ".join(hosts[:shown]) + (" and %d more" % len(hosts[shown:]) if hosts[shown:] else "")


def fact(source, text, line=None):
    # type: (str, str, int | None) -> Quote
    return {"source": source, "line": line, "text": text}


class Casebook:
    def __init__(self, catalogue):
        # type: (Catalogue) -> None
        self.catalogue = catalogue
        self.current_check = "logs"
        self.checks = []  # type: list[str]
        self.consequences = []  # type: list[tuple[Observation, str]]
        self.observations = []  # type: list[Observation]
        self.unchecked = []  # type: list[tuple[str, str, str]]
        self.lines = []  # type: list[Line]
        self.failures = {}  # type: dict[str, list[Quote]]
        self.accounts = {}  # type: dict[str, list[Account]]
        self.notes = []  # type: list[str]
        self.timeline = {}  # type: dict[str, list[dict[str, str]]]
        self.running_now = set()  # type: set[str]
        self.coming_up = set()  # type: set[str]  # in the first minute of a first start
        self.crash_looping = set()  # type: set[str]
        self.timed_out_ago = {}  # type: dict[str, float]
        self.pulling = set()  # type: set[str]
        self.uses_cloud = False
        self.resume = None  # type: str | None
        self.refutations = {}  # type: dict[tuple[str, str], list[Refutation]]
        self.dependences = []  # type: list[Dependence]
        self.marks_seen = {}  # type: dict[str, list[tuple[Rule, str, dict[str, str]]]]
        self.chosen_installer = None  # type: str | None
        self.playbooks = []  # type: list[str]
        self.plays = []  # type: list[str]
        self.stopping_tasks = {}  # type: dict[str, str]  # by host

    def observe(self, cause, detail, host, evidence, **values):
        # type: (str, str, str, list[Quote], **object) -> Observation
        seen = Observation(self.catalogue.detail(cause, detail), host, evidence, values)
        seen.check = self.current_check
        self.observations.append(seen)
        return seen

    def predict(self, cause, detail, host, evidence, **values):
        # type: (str, str, str, list[Quote], **object) -> Observation
        seen = self.observe(cause, detail, host, evidence, **values)
        seen.predicted = True
        return seen

    def refute(self, cause, host, detail="", seen_by="", leaves_doubt=False):
        # type: (str, str, str, str, bool) -> None
        """The judge drops what is refuted, whenever it was observed. With `leaves_doubt` it stays as a suspect."""
        self.refutations.setdefault((cause, host), []).append(Refutation(cause, host, detail, seen_by, leaves_doubt))

    def refutations_of(self, seen):
        # type: (Observation) -> list[Refutation]
        return [one for one in self.refutations.get((seen.rule.id, seen.host), []) if one.covers(seen)]

    def errors(self):
        # type: () -> list[Observation]
        """The errors observed so far that no check has refuted."""
        return [seen for seen in self.observations if seen.is_error and not self.refutations_of(seen)]

    def trace(self, cause, hosts, detail, evidence):
        # type: (str, list[str], str, list[Quote]) -> None
        """Say that this cause follows from a fault of these hosts, and the judge makes it their finding.

        Where they have no error of their own, the first of them gets this detail, with {count} hosts affected.
        """
        otherwise = Observation(self.catalogue.detail(cause, detail), hosts[0], evidence, {})
        otherwise.check = self.current_check
        self.dependences.append(Dependence(cause, hosts, otherwise))

    def skip(self, host, why):
        # type: (str, str) -> None
        self.unchecked.append((self.current_check, host, why))

    def note_line(self, rule, host, count, quote):
        # type: (Rule, str, int, Quote) -> Line
        self.lines.append(Line(rule, host, count, quote))
        if rule.kind == SYMPTOM:
            self.note_failure(host, quote)
        return self.lines[-1]

    def note_account(self, host, account):
        # type: (str, Account) -> None
        self.accounts.setdefault(host, []).append(account)
        self.note_failure(host, account.evidence[-1])

    def shows(self, *symptoms):
        # type: (*str) -> bool
        return any(line.rule.id in symptoms for line in self.lines)

    def note_failure(self, host, proof):
        # type: (str, Quote) -> None
        self.failures.setdefault(host, []).append(proof)

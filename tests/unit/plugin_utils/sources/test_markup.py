import html

import pytest

from reading import FATAL, ROUTINE, lines_of, read

LINES = [
    "TASK [node : Start] ****",
    'fatal: [n1]: FAILED! => {"msg": "dial <nil> & caf\u00e9, it\'s at /a?b=1&region=x &amp; more"}',
    "  stderr: |-",
    "    node-1   NotReady   <none>",
]


def page(line, before="", after=""):
    return before + "".join(line.format(html.escape(text), number) for number, text in enumerate(LINES, 1)) + after


HEAD = '<!DOCTYPE html>\n<html><head><style>\np > b { x: 1 }\n</style><script>if (a<b) log("fatal: [x]")</script></head><body>'
FORMS = {
    "entities alone": page("{}\n"),
    "pre": page("{}\n", HEAD + "<pre class=console>", "</pre></body></html>"),
    "spans": page('<span class="ansi31"><b>{}</b></span>\n'),
    "br on one line": page("{}<br>"),
    "br and newline": page("{}<BR />\r\n"),
    "a div a line": page('<div class="line"><span>{}</span></div>', HEAD),
    "indented divs": page('\n    <div class="line">{}</div>', "<section>"),
    "numbered by links": page('<div><a href="#L{1}" id="L{1}">{1}</a><span>{0}</span></div>'),
    "a table": page('<tr><td class="line-number">{1}</td><td>{0}</td></tr>\n', "<table>"),
    "no-break spaces": page("{}<br>\n").replace("  ", "&nbsp;&#160;"),
    "numeric entities": page("{}\n", "<pre>").replace("&quot;", "&#34;").replace("\u00e9", "&#xe9;"),
    "UTF-16": page("{}\n", "<pre>").encode("utf-16"),
    "fence": "```console\n" + "\n".join(LINES) + "\n```\n",
    "tildes": "~~~\r\n" + "\r\n".join(LINES) + "\r\n~~~",
    "fence on the same lines": "```" + "\n".join(LINES) + "```",
    "fence in a list": "".join(f"   {line}\n" for line in ["```", *LINES, "```"]),
    "quote": "".join(f"> {line}\n" for line in LINES),
    "fence in a quote of a quote": "".join(f"> > {line}\n" for line in ["```", *LINES, "```"]),
    "Jira": "{code:java}\n" + "\n".join(LINES) + "\n{code}\n",
    "fence in details": "<details>\n\n```\n" + "\n".join(LINES).replace("&amp;", "&amp;amp;") + "\n```\n</details>",
}


@pytest.mark.parametrize("form", FORMS)
def test_the_same_lines_come_out(form):
    assert lines_of(FORMS[form]) == LINES


def test_lines_keep_their_numbers_in_markdown():
    assert read(f"It fails:\n```\n{FATAL}```\n")[0]["x"].splitlines()[2] == FATAL.strip()


@pytest.mark.parametrize(
    "text",
    [
        ROUTINE
        + 'fatal: [n1]: FAILED! => {"content": "<html><body><h1>503</h1>a<br>b &quot;c&quot;</body></html>"}\n'
        + FATAL,
        'fatal: [n1]: FAILED! =\n> {"msg": "wrapped"}\n',
        "<n1> ESTABLISH SSH CONNECTION FOR USER: root\n<n1> (0, '', '')\n",
        "<a> ESTABLISH SSH CONNECTION FOR USER: root\n<a> (0, '<br>', '')\n",
        "    return a[b]\n           ~~~^^^\nKeyError: 1\n",
    ],
)
def test_a_plain_log_is_left_as_it_is(text):
    assert read(text) == ({"x": text}, [])


def test_a_tag_or_an_entity_may_lie_across_two_chunks():
    line = '<span class="a-long-name">a &quot;b&quot;</span><br>'
    for shift in range(0, len(line), 5):
        assert set(lines_of("<pre>" + "\n" * shift + line * 21000)) == {'a "b"'}


def test_a_script_that_never_ends_hides_nothing():
    assert FATAL.strip() in lines_of(f"<pre>{ROUTINE}<script>\n{FATAL}")

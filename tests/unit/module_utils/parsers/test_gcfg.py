import pytest
from ansible_collections.nodedoctor.cluster.plugins.module_utils.parsers.gcfg import GcfgError, parse


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("plain", "plain"),
        ("  padded \t", "padded"),
        ("ab#cd", "ab"),
        ("ab ; note", "ab"),
        ('"ab#cd"', "ab#cd"),
        ('" kept "', " kept "),
        (r'"a\"b\\c\td"', 'a"b\\c\td'),
        ("'single'", "'single'"),
        ("one\\\ntwo", "onetwo"),
        ("crlf\r", "crlf"),
        ("", ""),
    ],
)
def test_values(written, read):
    assert parse(f"[Global]\nPassWord = {written}\n")[1].value == read


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("key = 1\n", 1, "before the first"),
        ("[Global]\nauth_url = x\n", 2, "underscore"),
        ("[Global]\n\nregion: x\n", 3, "':'"),
        ('[Global]\npassword = "open\n', 2, "never closed"),
        ("[Global]\npassword = a\\b\n", 2, "backslash"),
        ('[Global]\npassword = "a\\qb"\n', 2, "escape"),
        ("[Global]\rregion = x\r", 1, "carriage return"),
        ("[Global\n", 1, "neither"),
        ("\ufeff[Global]\n", 1, "byte order mark"),
        ("[\0G\0", 1, "UTF-16"),
    ],
)
def test_syntax_errors(text, line, message):
    with pytest.raises(GcfgError, match=message) as error:
        parse(text)
    assert error.value.line == line

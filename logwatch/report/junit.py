"""Writes the findings of `check` as JUnit XML, with a test case for each transcript."""

import re
from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from logwatch.model import Trouble
from logwatch.text import printable


def junit(cases: Mapping[str, Sequence[tuple[str, str]]], troubles: Sequence[Trouble]) -> bytes:
    """Each case has its findings, as a title and the evidence."""
    suite = Element("testsuite", name="logwatch", errors=str(len(troubles)))
    suite.set("tests", str(len(cases) + len(troubles)))
    suite.set("failures", str(sum(map(bool, cases.values()))))
    for name, findings in cases.items():
        case = SubElement(suite, "testcase", classname="logwatch.check", name=_xml(name))
        if findings:
            failure = SubElement(case, "failure", message=_xml(findings[0][0]))
            failure.text = _xml("\n\n".join(evidence for _, evidence in findings))
    for trouble in troubles:
        case = SubElement(suite, "testcase", classname="logwatch.check", name=_xml(trouble.path))
        SubElement(case, "error", message=_xml(f"{trouble.problem}; {trouble.cure}"))
    suites = Element("testsuites")
    suites.append(suite)
    indent(suites)
    return bytes(tostring(suites, encoding="utf-8", xml_declaration=True)) + b"\n"


def _xml(text: str) -> str:
    return re.sub("[\ufffe\uffff]", "", printable(text))

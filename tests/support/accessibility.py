"""Checks a page with axe-core."""

from tests.support.processes import ROOT
from tests.support.programs import skip_or_fail

_AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"

_RUN = """async (impacts) => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => impacts.includes(impact))
    .flatMap(({ id, nodes }) => nodes.map((n) => `${id} at ${n.target}: ${n.failureSummary}`));
}"""


def serious_violations(page):
    return violations(page, ("serious", "critical"))


def violations(page, impacts=("minor", "moderate", "serious", "critical")):
    """What axe-core finds, a line each."""
    if not _AXE.exists():
        skip_or_fail("axe-core is missing: npm install")
    if not page.evaluate("'axe' in window"):
        # The page's content security policy would refuse a script element.
        page.evaluate(_AXE.read_text())
    return page.evaluate(_RUN, list(impacts))

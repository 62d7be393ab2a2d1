"""Checks a page with axe-core."""

from tests.support.processes import ROOT
from tests.support.programs import skip_or_fail

_AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"

_RUN = """async ([rules, impacts]) => {
  const only = rules && { runOnly: rules };
  // No rule that runs reads the style sheets, and the page's policy would refuse axe's copies.
  const preload = { assets: ["media"] };
  const { violations } = await axe.run({ resultTypes: ["violations"], preload, ...only });
  return violations
    .filter(({ impact }) => !impacts || impacts.includes(impact))
    .flatMap(({ id, nodes }) => nodes.map((n) => `${id} at ${n.target}: ${n.failureSummary}`));
}"""


def violations(page, rules=None, impacts=None):
    """What axe-core finds, a line each. By default under all of its rules, however slight."""
    if not _AXE.exists():
        skip_or_fail("axe-core is missing: npm install")
    if not page.evaluate("'axe' in window"):
        # The page's content security policy would refuse a script element.
        page.evaluate(_AXE.read_text())
    return page.evaluate(_RUN, [rules, impacts])


def serious_violations(page):
    return violations(page, impacts=["serious", "critical"])

"""A fingerprint of what each finding states, so that a baseline excuses that statement alone."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from formal.audit.cache import Cache
from formal.audit.findings import Finding
from formal.audit.inspection import Constant, beneath
from formal.audit.modules import Module
from formal.audit.together import ask_together
from formal.lean import Project
from formal.lean.files import digest
from formal.lean.sources import module_parts


def with_statements(
    project: Project, modules: dict[str, Module], findings: list[Finding], cache: Cache
) -> list[Finding]:
    """The findings, each with a hash of its type and of the project's definitions beneath that."""
    origins = defaultdict[str, list[Constant]](list)
    for finding in findings:
        if finding.origin and finding.origin.module:
            origins[finding.origin.module].append(finding.origin)
    keys = {
        name: digest(modules[name].key, *(f"{each.name} {each.claim}" for each in constants))
        for name, constants in origins.items()
    }
    found = {name: cache.get(f"{name}.meanings", key) for name, key in keys.items()}

    def details(group: list[str]) -> dict[str, Any]:
        claims = [each.claim for name in group for each in origins[name] if each.claim]
        return {
            "project": [*map(module_parts, modules)],
            "names": [[each.name for each in origins[name]] for name in group],
            "roots": sorted({used for claim in claims for used in claim["uses"]}),
        }

    due = [name for name in found if found[name] is None]
    for group, reply in ask_together(project, "Meanings", due, due, details):
        for name, stated in zip(group, reply["stated"], strict=True):
            claims = {claim["name"]: claim for claim in stated}
            found[name] = {
                each.name: _fingerprint(each.claim or claims[each.name], reply["beneath"])
                for each in origins[name]
            }
            cache.put(f"{name}.meanings", keys[name], found[name])
    return [
        replace(finding, statement=found[origin.module][origin.name])
        if (origin := finding.origin) and origin.module
        else finding
        for finding in findings
    ]


def _fingerprint(claim: dict[str, Any], definitions: list[Any]) -> str:
    below = sorted(digest(*each["terms"]) for each in beneath(set(claim["uses"]), definitions))
    return digest(*claim["terms"], *below)[:32]

"""The one Jinja environment, for charts, printed sheets and pages. Everything is escaped."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from highfive import wording


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("highfive"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["wording"] = wording
    environment.globals["static"] = "static"  # The folder of scripts and styles.
    return environment


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)

import os

from hypothesis import HealthCheck, settings

quiet = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", derandomize=True, max_examples=150, **quiet)
settings.register_profile("fuzz", max_examples=40_000, **quiet)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

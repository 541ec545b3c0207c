from hypothesis import settings

# The same examples on every run, and no test that fails because the machine was busy.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

"""The odds lab, which needs no seat and never touches a campaign."""

from highfive.live.worker import Runner, Worker


class Lab:
    """The lab's workers. It has its own, so that a crowd here cannot keep a table waiting.

    There are three, so that a quick answer never waits behind a slow one.
    """

    def __init__(self, runner: Runner) -> None:
        self.form = Worker(runner)
        self.odds = Worker(runner)
        self.searches = Worker(runner)

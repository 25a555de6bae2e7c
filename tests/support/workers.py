"""Workers for tests that are not about workers."""

import pickle

from referee.workers import NoWorkers


class InThisProcess(NoWorkers):
    """Copies each job and its result as a trip to a worker would, but sees what a test has patched."""

    async def run(self, guild_id, job, arguments, *, long):
        job, arguments = pickle.loads(pickle.dumps((job, arguments)))
        try:
            result = job(*arguments)
        except Exception as error:
            raise pickle.loads(pickle.dumps(error)) from error
        return pickle.loads(pickle.dumps(result))


def no_picture(board):
    """Stands in for drawing. Like any job it must be picklable, which a lambda is not."""

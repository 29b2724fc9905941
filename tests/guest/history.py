"""Gives a user 80,000 calls. It runs while the image is built, where it is not slowed down."""

import shutil
import sys
import time

from logwatch.samples.writer import Session
from logwatch.times import DAY, HOUR
from tests.guest.users import User

SESSIONS = 1000

if __name__ == "__main__":
    user = User(sys.argv[1])
    shutil.rmtree(user.state, ignore_errors=True)
    for number in range(SESSIONS):
        session = Session(f"old-{number}", time.time() - HOUR - 30 * DAY * number / SESSIONS)
        for turn in range(20):
            session.user("Look up the order.")
            for tool in range(4):
                session.call(f"shop__get_{tool}", {"id": turn}, f'{{"note":"{"x" * 200}"}}')
            session.reply("Here it is.")
        session.save(user.state, f"agent{number % 10}")
    user.own(user.state)

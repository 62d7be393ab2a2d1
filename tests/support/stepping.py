"""`manage.py`, on a system clock that is as many seconds out as the file $CLOCK_FILE says."""

import os
import threading
import time
from pathlib import Path

import time_machine

from common import server_time
from config.cli import main


def follow(path, traveller):
    offset = 0
    while True:
        if (wanted := int(path.read_text() or offset)) != offset:
            traveller.shift(wanted - offset)
            offset = wanted
        time.sleep(0.05)


if __name__ == "__main__":
    server_time.HOLD_SECONDS = 8
    traveller = time_machine.travel(time.time()).start()
    time.time()  # Its clock starts at the first reading.
    path = Path(os.environ["CLOCK_FILE"])
    threading.Thread(target=follow, args=(path, traveller), daemon=True).start()
    main()

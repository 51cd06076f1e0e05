"""Plays one game of 21 sticks in JSON mode.

python3 examples/client.py localhost 2131 match 21
"""

import json
import socket
import sys


def play(host: str, port: int, command: str) -> bool:
    """Returns whether it won."""
    with socket.create_connection((host, port)) as server:
        server.sendall(f"json\nprogram\n{command}\n".encode())
        seat = None
        for line in server.makefile(encoding="utf-8"):
            # The menu comes before `hello`, and is not JSON.
            if not line.startswith("{"):
                continue
            event = json.loads(line)
            if event["type"] == "start":
                seat = event["you"]
            elif event["type"] == "turn" and event["seat"] == seat:
                take = (event["left"] - 1) % 4 or 1
                server.sendall(f"{take}\n".encode())
            elif event["type"] == "end":
                server.sendall(b"quit\n")
                return seat in event["winners"]
            elif event["type"] == "error":
                sys.exit(event["message"])
    sys.exit("the server closed the connection")


if __name__ == "__main__":
    won = play(sys.argv[1], int(sys.argv[2]), " ".join(sys.argv[3:]))
    print("I won." if won else "I lost.")

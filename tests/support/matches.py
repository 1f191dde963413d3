"""Playing on the coach's page."""

# What the reader may do next.
MOVES = ".moves > button:enabled"
SEEDED = "{ let n = 1; Math.random = () => (n = n * 48271 % 2147483647) / 2147483647; }"


def deal_now(phone):
    return phone.run("JSON.parse(JSON.stringify(dealNow()))")


def my_turn(phone):
    """Wait for it. Gives "call", "trump", "card", "warned" or "over"."""
    return phone.wait(f"""{phone.shown(MOVES)}.length && (table.held ? "warned"
        : table.stage === "card" && table.play.count >= 36 ? "" : table.stage)""")


def play_on(phone, until=lambda turn: turn == "over", move=None):
    """With the first key, unless told how to move. So it passes, and hears out any warning."""
    for _ in range(100):
        if until(turn := my_turn(phone)):
            return
        if turn == "warned":
            phone.touch("#keep-move")
        elif turn == "over":
            phone.touch("#next-deal")
        elif move:
            move(turn)
        else:
            phone.touch(MOVES)
    raise AssertionError(f"The game does not get on: {phone.text('#app')}")


def start_playing(phone, tutor=False):
    """With the same deals each time."""
    phone.run(f"(() => {{ {SEEDED} change(startMatch); }})()")
    phone.touch("#views button", 0)
    if not tutor:
        phone.touch("#tutor-switch")
    return phone

"""Steps a till event by event, and sends each customer back with fewer items, a second after they leave."""
import math
from pathlib import Path

import devsc


def main() -> None:
    till = devsc.compile(Path(__file__).with_name("till.devs")).start(per_item=1.5)
    items = {1: 3, 2: 2}
    for customer, count in items.items():
        till.inject(0, "arrive", {"id": customer, "items": count})

    while till.next_time < math.inf:
        for time, _, customer in till.run_until(till.next_time):
            print(f"{time} s: customer {customer} leaves")
            items[customer] -= 1
            if items[customer] > 0:
                till.inject(time + 1, "arrive", {"id": customer, "items": items[customer]})
    print("mean service:", till.statistics()["Till.served"]["mean"], "s")


if __name__ == "__main__":
    main()

"""Steps a till event by event, and sends each customer back with fewer items, a second after they leave.

    devsc till.devs --emit=lib
    python3 drive.py libtill.so
"""
import sys

from devs_sim import NEVER, Simulation, load


def main(path: str) -> None:
    with Simulation(load(path)) as till:
        till.set("per_item", "1.5s")
        till.collect_statistics()
        till.start()
        items = {1: 3, 2: 2}
        for customer, count in items.items():
            till.inject(0, "arrive", f"{{id: {customer}, items: {count}}}")

        while (time := till.next_time()) != NEVER:
            till.run_until(time)
            for _, _, customer in till.outputs():
                print(f"{time / till.second} s: customer {customer} leaves")
                items[customer] -= 1
                if items[customer] > 0:
                    till.inject(time + till.second, "arrive", f"{{id: {customer}, items: {items[customer]}}}")
        print("mean service:", till.statistics()["Till.served"]["mean"], "s")


if __name__ == "__main__":
    main(*sys.argv[1:])

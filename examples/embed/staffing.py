"""Finds the fewest agents who keep the mean wait at a help desk under a minute."""
from pathlib import Path

import pandas

import devsc

TARGET_SECONDS = 60


def main() -> None:
    calls = pandas.DataFrame({"at": pandas.timedelta_range("0s", "8h", freq="75s")})
    desk = devsc.compile(Path(__file__).with_name("desk.devs"))
    table = desk.experiment(replications=40, sweep={"agents": range(3, 9)}, set={"calls": calls})
    # The whole of the interval must meet the target, so that luck does not choose.
    enough = table[table["mean"] + table["ci95"] < TARGET_SECONDS]
    best = enough.loc[enough["agents"].idxmin()]
    print(f"{best['agents']} agents: a mean wait of {best['mean']:.0f} ± {best['ci95']:.0f} s")


if __name__ == "__main__":
    main()

"""How closely spreading on replicas and on grown networks follows the real network.

Run `python -m benchmarks.spreading_fidelity`. It prints the table of docs/spreading.md.
"""

import numpy as np

import kithnet as kn
from benchmarks.public import catalogue, public_network

MODELS = ("replica", "growth")
REPRODUCTION_NUMBER = 3
RUNS, DRAWS = 4000, 10
AIMS = {"Final size": 0.02, "Peak height": 0.1, "Peak time": 0.1, "Rumour reach": 0.02}
RELATIVE = {"Peak height", "Peak time"}


def transmission_rate(network):
    """The rate at which a case infects three others, were the network wired at random.

    Recovery has rate 1. Where even certain transmission barely gives that, four in five contacts
    transmit.
    """
    degrees = network.degrees
    onward_contacts = (degrees * (degrees - 1)).sum() / degrees.sum()
    chance = min(REPRODUCTION_NUMBER / onward_contacts, 0.8)
    return chance / (1 - chance)


def outcomes(source, transmission):
    """The means named in `AIMS`, over major outbreaks from one random node."""
    options = {"runs": RUNS, "draws": DRAWS, "seed": 1}
    sir = kn.spread(source, kn.SIR(transmission=transmission), **options).estimates()
    rumor = kn.spread(source, kn.Rumor(), **options).estimates()
    found = [sir[name] for name in ("major_final_share", "major_peak_share", "major_peak_time")]
    return np.array([estimate.mean for estimate in (*found, rumor["major_final_share"])])


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def cell(name, error, style="+z"):
    text = f"{error:{style}.0%}" if name in RELATIVE else f"{error:{style}.3f}"
    return "none major" if np.isnan(error) else text if abs(error) <= AIMS[name] else f"**{text}**"


def main():
    print_row("Network", "Rate", *(f"{name}: real | replica | growth" for name in AIMS))
    print_row("---", *["--:"] * (1 + 3 * len(AIMS)))
    relative, errors = [name in RELATIVE for name in AIMS], []
    for title in catalogue(scored=True):
        network = public_network(title)
        rate = transmission_rate(network)
        real = outcomes(network, rate)
        models = [outcomes(kn.fit(network, model=model, seed=1), rate) for model in MODELS]
        errors.append((np.array(models) - real) / np.where(relative, real, 1))
        columns = zip(AIMS, real, errors[-1].T, strict=True)
        cells = (" | ".join([f"{v:#.3g}", *(cell(n, e) for e in es)]) for n, v, es in columns)
        print_row(title, f"{rate:.2g}", *cells)
    sizes = np.nan_to_num(np.abs(errors), nan=np.inf).T
    medians = (
        " | ".join(["", *(cell(name, np.median(of_model), "") for of_model in size)])
        for name, size in zip(AIMS, sizes, strict=True)
    )
    print_row("Median error", "", *medians)
    within = (
        " | ".join(["", *(str((of_model <= aim).sum()) for of_model in size)])
        for aim, size in zip(AIMS.values(), sizes, strict=True)
    )
    print_row(f"Within the aim, of {len(errors)}", "", *within)


if __name__ == "__main__":
    main()

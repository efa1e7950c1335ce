"""The adaptive policy beside the baselines, and what each of its mechanisms earns."""

from dataclasses import replace
from typing import Any

from advisor.policies import Policy
from advisor.policies.adaptive import AdaptivePolicy
from advisor.policies.baselines import EntropyPolicy
from simulator import Experiment, compare_policies

BASE = Experiment(users=200, conversations=20, seed=0)
USERS: dict[str, dict[str, Any]] = {
    "goal": {},
    "noisy": {"mishear": 0.1},
    "drifting": {"drift": 0.1},
    "target": {"user_kind": "target"},
    "paper": {"user_kind": "paper"},
    "combining": {"user_kind": "combining"},
    "varying": {"user_kind": "varying"},
    "habitual": {"user_kind": "habitual"},
    "newcomers": {"user_kind": "target", "conversations": 1},
}
RIVALS: dict[str, str | Policy] = {
    "adaptive": "adaptive",
    "paper": "paper",
    "entropy": "entropy",
    "entropy at 300": EntropyPolicy(few=300),
}
# Each mechanism, the users that it is for, and the policy without it.
ABLATIONS = [
    ("Skipping questions", "goal", AdaptivePolicy(doubt=0.001)),
    *(
        (title, users, AdaptivePolicy(without=frozenset({mechanism})))
        for title, users, mechanism in [
            ("Learning", "goal", "learning"),
            ("Inferring unspoken wishes", "goal", "unspoken"),
            ("Exploring", "paper", "exploring"),
            ("Relaxing usefully", "paper", "relaxing"),
            ("Combinations", "combining", "combining"),
            ("Variety", "varying", "varying"),
            ("Drift", "drifting", "drifting"),
            ("Suggesting", "habitual", "suggesting"),
            ("Other users", "newcomers", "others"),
        ]
    ),
]
METRICS = ("replies", "refusals", "utility")


def cells(rows: Any, policy: str, sign: str = "") -> str:
    found = {row["metric"]: row for row in rows if row["policy"] == policy}
    digits = {"replies": 2, "refusals": 2, "utility": 3}
    return " | ".join(
        f"{row['mean']:{sign}.{digits[m]}f} ± {row['high'] - row['mean']:.{digits[m]}f}"
        for m in METRICS
        if (row := found[m])
    )


if __name__ == "__main__":
    print("| Users | Policy | Replies | Refusals | Utility |\n|---|---|---|---|---|")
    for users in list(USERS)[:5]:
        report = compare_policies(replace(BASE, policies=RIVALS, **USERS[users]), jobs=-1)
        for name in RIVALS:
            print(f"| {users} | {name} | {cells(report.rows, name)} |", flush=True)
    print("\n| Mechanism | Users | Replies | Refusals | Utility |\n|---|---|---|---|---|")
    for title, users, lesser in ABLATIONS:
        pair: dict[str, str | Policy] = {"with": "adaptive", "without": lesser}
        report = compare_policies(replace(BASE, policies=pair, **USERS[users]), jobs=-1)
        print(
            f"| {title} | {users} | {cells(report.tables['differences'], 'with', '+')} |",
            flush=True,
        )

"""Trains a policy with PPO on the CPU, then evaluates it on games that it has never seen.

    pip install '.[train,viewer]'
    python examples/ppo.py --out runs/ppo
    pacenv watch runs/ppo/policy.npz

The output directory gets policy.npz, checkpoint.pt (for --resume), curve.csv and curve.png.
"""

import argparse
import copy
import json
import time
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, NamedTuple

import gymnasium as gym
import numpy as np
import torch
from matplotlib.figure import Figure
from torch import Tensor, nn
from tqdm import tqdm

import pacenv.agents
from pacenv.games import game_of_id

type Envs = gym.vector.VectorEnv[Any, Any, Any]

# What training rewards, by game. Evaluation counts the game's own points. An energizer has a price,
# so that the agent learns to save it until ghosts are near.
REWARDS = {
    "ArcadePacman-v0": {
        "score": 0.001,
        "dot": 0.01,
        "energizer": -1,
        "death": -3,
        "level_cleared": 2,
    },
    "Munchkin-v0": {"score": 0.03, "death": -3, "level_cleared": 1},
}
CHECKPOINTS = 20  # In a run. Each adds a point to the learning curve.
OUTPUTS = ("policy.npz", "checkpoint.pt", "curve.csv", "curve.png")


def setting(default: Any, meaning: str) -> Any:
    return field(default=default, metadata={"help": f"{meaning} (default: %(default)s)"})


@dataclass(frozen=True)
class Settings:
    """Each of these is a command-line option."""

    game: str = setting("ArcadePacman-v0", " or ".join(REWARDS))
    options: str = setting("{}", "the environment's options, as JSON")
    mazes: int = setting(0, "draw each game's maze from this many generated ones")
    curriculum: str = setting("{}", 'JSON: {"share of the run": {arguments of configure}, ...}')
    out: str = setting("runs/ppo", "the output directory")
    resume: bool = setting(False, "continue the run in --out, under its own settings")
    seed: int = setting(0, "for the network and the training games")
    steps: int = setting(20_000_000, "the length of the run")
    num_envs: int = setting(2048, "games played at once")
    horizon: int = setting(16, "steps of each game between updates")
    sample_share: float = setting(0.25, "the share of the steps that is learnt from")
    minibatch: int = setting(1024, "samples in a gradient step")
    epochs: int = setting(1, "passes over the samples of an update")
    width: int = setting(64, "units in each hidden layer")
    muon_rate: float = setting(0.03, "the hidden weights' learning rate, which falls to 0")
    adam_rate: float = setting(0.003, "the other parameters' learning rate, which falls to 0")
    entropy_bonus: float = setting(0.01, "the weight of exploration, which falls to 0")
    discount: float = setting(0.99, "for each step")
    gae_lambda: float = setting(0.92, "how far advantages look ahead")
    clip: float = setting(0.2, "PPO's limit on the change of an action's probability")
    value_weight: float = setting(0.5, "the weight of the value's error")
    eval_games: int = setting(1000, "games in the final evaluation")
    threads: int = setting(1, "PyTorch's threads; only a wider network gains from more")


@dataclass
class Progress:
    """What a checkpoint remembers besides the settings, the network and its optimisers."""

    steps: int = 0
    seconds: float = 0.0
    env_seconds: float = 0.0
    curve: list[tuple[int, float]] = field(default_factory=list)  # Steps, and mean final score.


class Samples(NamedTuple):
    observations: Tensor
    actions: Tensor
    log_probs: Tensor
    advantages: Tensor
    returns: Tensor


class Network(nn.Module):
    """Two hidden layers, and a head that gives the actions' logits and then the value."""

    def __init__(self, envs: Envs, width: int) -> None:
        super().__init__()
        # Inputs are standardised by their mean and spread in a little random play.
        envs.reset(seed=0)
        envs.action_space.seed(0)
        played = [envs.step(envs.action_space.sample())[0][:64].copy() for _ in range(200)]
        inputs = torch.from_numpy(np.concatenate(played)).flatten(1).float()
        spread, mean = torch.std_mean(inputs, 0)
        self.scale = nn.Buffer(0.5 / (spread + 0.1 * inputs.max()))
        self.shift = nn.Buffer(-mean * self.scale)

        self.hidden = nn.ModuleList([nn.Linear(len(mean), width), nn.Linear(width, width)])
        self.head = nn.Linear(width, gym.spaces.flatdim(envs.single_action_space) + 1)
        for layer in (*self.hidden, self.head):
            nn.init.orthogonal_(layer.weight, gain=0.01 if layer is self.head else 2**0.5)
            nn.init.zeros_(layer.bias)

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        """Gives log-probabilities and values. The former are (actions, games), for speed."""
        x = torch.addcmul(self.shift, x, self.scale)
        for layer in self.hidden:
            x = layer(x).relu_()
        outputs = torch.addmm(self.head.bias[:, None], self.head.weight, x.T)
        return outputs[:-1].log_softmax(0), outputs[-1]

    def export(self, path: Path) -> None:
        """Writes a policy file, whose first layer takes over the standardising."""
        first, second = self.hidden
        layers = [
            (first.weight * self.scale, first(self.shift)),
            (second.weight, second.bias),
            (self.head.weight[:-1], self.head.bias[:-1]),
        ]
        pacenv.agents.save_policy(
            path, [(w.detach().numpy(), b.detach().numpy()) for w, b in layers]
        )


class Muon(torch.optim.Optimizer):
    """Steps along the orthogonalised momentum of a matrix, which learns faster than Adam.

    torch.optim.Muon computes in bfloat16. On a CPU without instructions for that, it takes longer
    than all the rest of training.
    """

    def __init__(self, weights: list[Tensor]) -> None:
        super().__init__(weights, {"lr": 0.0})

    @torch.no_grad()
    def step(self) -> None:
        [group] = self.param_groups
        for weight in group["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            x = weight.grad.lerp(momentum.lerp_(weight.grad, 0.1), 0.9)
            x /= x.norm() + 1e-7
            for _ in range(5):  # Newton-Schulz iterations bring all singular values near 1.
                gram = x @ x.T
                x = x.addmm(gram.addmm(gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
            weight.sub_(x, alpha=group["lr"])


def estimate_advantages(
    rewards: Tensor, values: Tensor, terminated: Tensor, ended: Tensor, settings: Settings
) -> Tensor:
    """Generalised advantage estimation over (steps, games); `values` has one more step.

    With next-step autoreset, the observation after an episode's last step is its final one. So a
    truncated episode takes its future from the next value, and only a terminated one has none.
    """
    advantages = rewards + settings.discount * values[1:] * ~terminated - values[:-1]
    carried = settings.discount * settings.gae_lambda * ~ended
    for step in reversed(range(len(advantages) - 1)):
        advantages[step] += carried[step] * advantages[step + 1]
    return advantages


class Collector:
    """Plays the training games."""

    def __init__(self, envs: Envs, seed: int, settings: Settings, progress: Progress) -> None:
        self.envs, self.settings, self.progress = envs, settings, progress
        self.latest = torch.from_numpy(envs.reset(seed=seed)[0]).flatten(1)
        self.observations = torch.empty(settings.horizon, *self.latest.shape)
        self.just_ended = torch.zeros(envs.num_envs, dtype=torch.bool)
        self.final_scores: list[int] = []

    def step(self, actions: Tensor) -> tuple[Tensor, ...]:
        """Gives the rewards, which episodes have terminated, and which have ended either way."""
        start = time.perf_counter()
        observations, rewards, terminated, truncated, info = self.envs.step(actions.numpy())
        self.progress.env_seconds += time.perf_counter() - start

        self.latest = torch.from_numpy(observations).flatten(1)
        game_over = truncated | info.get("game_over", terminated)
        self.final_scores += info["score"][game_over].tolist()
        return tuple(map(torch.from_numpy, (rewards, terminated, terminated | truncated)))

    @torch.no_grad()
    def collect(self, network: Network) -> tuple[Samples, Tensor]:
        """Gives a sample for every step played, and which of them can be learnt from."""
        rows = []
        for observations in self.observations:
            log_probs, values = network(observations.copy_(self.latest))
            # Draws from the cumulative probabilities, which is quicker than multinomial.
            actions = (log_probs[:-1].exp().cumsum(0) < torch.rand(len(values))).sum(0)
            rows.append(
                (actions, log_probs.gather(0, actions[None])[0], values, *self.step(actions))
            )
        actions, log_probs, values, rewards, terminated, ended = map(
            torch.stack, zip(*rows, strict=True)
        )

        all_values = torch.cat([values, network(self.latest.float())[1][None]])
        advantages = estimate_advantages(
            rewards.float(), all_values, terminated, ended, self.settings
        )
        columns = (self.observations, actions, log_probs, advantages, advantages + values)
        # The step after an ending only resets the game: its action had no effect.
        resets = torch.cat([self.just_ended[None], ended[:-1]])
        self.just_ended = ended[-1]
        return Samples(*(c.flatten(0, 1) for c in columns)), ~resets.flatten()


def choose_samples(advantages: Tensor, usable: Tensor, share: float) -> tuple[Tensor, Tensor]:
    """Draws about that share of the samples. Gives their indices, and a weight for every sample.

    Playing a step costs less than learning from it, and most steps teach little. So a sample's
    chance grows with the size of its advantage, and its weight undoes that bias.
    """
    priorities = (advantages.abs() + 0.1) * usable
    chances = (priorities * (share / priorities.mean())).clamp(max=1)
    chosen = (torch.rand(len(chances)) < chances).nonzero()[:, 0]
    return chosen, chances.sum() / usable.sum() / chances


class Learner:
    """The network and its optimisers."""

    def __init__(self, envs: Envs, settings: Settings) -> None:
        self.settings = settings
        self.network = Network(envs, settings.width)
        others = [*(layer.bias for layer in self.network.hidden), *self.network.head.parameters()]
        self.muon = Muon([layer.weight for layer in self.network.hidden])
        self.adam = torch.optim.Adam(others, betas=(0.9, 0.99), eps=1e-6, fused=True)
        self.parts = {"network": self.network, "muon": self.muon, "adam": self.adam}

    def losses(self, batch: Samples, entropy_bonus: float) -> Tensor:
        log_probs, values = self.network(batch.observations)
        ratio = (log_probs.gather(0, batch.actions[None])[0] - batch.log_probs).exp()
        clipped = ratio.clamp(1 - self.settings.clip, 1 + self.settings.clip)
        gain = torch.minimum(ratio * batch.advantages, clipped * batch.advantages)
        entropy = -(log_probs.exp() * log_probs).sum(0)
        value_error = (values - batch.returns).square()
        return self.settings.value_weight * value_error - gain - entropy_bonus * entropy

    def update(self, samples: Samples, usable: Tensor, remaining: float) -> None:
        """Learns from the usable samples, when that share of the run remains."""
        if not usable.any():
            return
        settings = self.settings
        self.muon.param_groups[0]["lr"] = settings.muon_rate * remaining
        self.adam.param_groups[0]["lr"] = settings.adam_rate * remaining
        spread, mean = torch.std_mean(samples.advantages[usable], correction=0)
        samples = samples._replace(advantages=(samples.advantages - mean) / (spread + 1e-8))
        for _ in range(settings.epochs):
            chosen, weights = choose_samples(samples.advantages, usable, settings.sample_share)
            shuffled = chosen[torch.randperm(len(chosen))]
            for rows in shuffled.tensor_split(max(1, round(len(chosen) / settings.minibatch))):
                batch = Samples(*(column.index_select(0, rows) for column in samples))
                losses = self.losses(batch, settings.entropy_bonus * remaining)
                self.network.zero_grad()
                (losses * weights[rows]).mean().backward()
                self.muon.step()
                self.adam.step()

    def save(self, progress: Progress) -> None:
        out = Path(self.settings.out)
        self.network.export(out / "policy.npz")
        state = {name: part.state_dict() for name, part in self.parts.items()}
        state |= {"settings": asdict(self.settings), "progress": asdict(progress)}
        torch.save(state, out / "checkpoint.part")
        (out / "checkpoint.part").replace(out / "checkpoint.pt")  # Never leave half of one.

    def resume(self) -> Progress:
        state = torch.load(Path(self.settings.out, "checkpoint.pt"))
        for name, part in self.parts.items():
            part.load_state_dict(state[name])
        return Progress(**state["progress"])


def make_training_envs(settings: Settings) -> Any:
    # Steps of twice the usual length halve the work. The policy then plays well at either length.
    options: dict[str, Any] = {"frameskip": 8, "num_threads": 1}
    options |= {"rewards": REWARDS[settings.game], "episodic_life": True}
    options |= json.loads(settings.options)
    if settings.mazes:
        pool = [game_of_id(settings.game).generate_maze(seed) for seed in range(settings.mazes)]
        options |= {"maze": pool, "maze_order": "random"}
    return gym.make_vec(settings.game, settings.num_envs, **options)


def read_curriculum(envs: Any, settings: Settings) -> list[tuple[float, dict[str, Any]]]:
    """Gives each stage's first step and its arguments for `configure`, in order."""
    stages = {float(share): changes for share, changes in json.loads(settings.curriculum).items()}
    if not all(0 <= share < 1 for share in stages):
        raise ValueError("a stage of --curriculum must begin at a share from 0 to below 1")
    for changes in stages.values():  # A mistake should show now, and not late in the run.
        copy.deepcopy(envs).configure(**changes)
    return [(share * settings.steps, stages[share]) for share in sorted(stages)]


def train(settings: Settings) -> Progress:
    torch.set_num_threads(settings.threads)
    torch.manual_seed(settings.seed)
    envs = make_training_envs(settings)
    stages = read_curriculum(envs, settings)
    learner = Learner(envs, settings)
    progress = learner.resume() if settings.resume else Progress()
    Path(settings.out).mkdir(parents=True, exist_ok=True)

    def follow_curriculum() -> None:
        while stages and stages[0][0] <= progress.steps:
            envs.configure(**stages.pop(0)[1])

    follow_curriculum()
    # Slot i plays seed + i, so runs are spaced a batch apart.
    collector = Collector(envs, settings.seed * settings.num_envs, settings, progress)
    steps_per_update = settings.num_envs * settings.horizon
    start = time.perf_counter() - progress.seconds
    bar = tqdm(total=settings.steps, initial=progress.steps, unit=" steps", unit_scale=True)
    while progress.steps < settings.steps:
        next_checkpoint = min(progress.steps + settings.steps / CHECKPOINTS, settings.steps)
        while progress.steps < next_checkpoint:
            samples, usable = collector.collect(learner.network)
            learner.update(samples, usable, remaining=1 - progress.steps / settings.steps)
            progress.steps += steps_per_update
            follow_curriculum()
            bar.update(min(steps_per_update, settings.steps - bar.n))
        if collector.final_scores:
            progress.curve.append((progress.steps, float(np.mean(collector.final_scores))))
            collector.final_scores.clear()
            bar.set_postfix(score=f"{progress.curve[-1][1]:,.0f}")
        progress.seconds = time.perf_counter() - start
        learner.save(progress)
    bar.close()
    envs.close()
    return progress


def write_curve(progress: Progress, settings: Settings) -> None:
    curve, out = np.reshape(progress.curve, (-1, 2)), Path(settings.out)
    np.savetxt(out / "curve.csv", curve, "%d,%.1f", header="steps,score", comments="")
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot(curve[:, 0] / 1e6, curve[:, 1])
    axes.set(title=settings.game, xlabel="Million steps", ylabel="Mean score of training games")
    axes.grid(alpha=0.3)
    figure.savefig(out / "curve.png")


def read_settings() -> Settings:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    flags = {option.name: "--" + option.name.replace("_", "-") for option in fields(Settings)}
    for option in fields(Settings):
        kind: Any = {"action": "store_true"} if option.type is bool else {"type": option.type}
        parser.add_argument(flags[option.name], default=option.default, **kind, **option.metadata)
    given = parser.parse_args()

    out = Path(given.out)
    if given.resume:
        if not (out / "checkpoint.pt").exists():
            parser.error(f"{out} has no checkpoint to resume")
        if not (saved := torch.load(out / "checkpoint.pt").get("settings")):
            parser.error(f"{out} holds a run of an older ppo.py, which this one cannot resume")
        given = parser.parse_args(namespace=argparse.Namespace(**saved))
        for name in saved.keys() - {"out", "resume", "steps", "eval_games", "threads"}:
            if getattr(given, name) != saved[name]:
                parser.error(f"the run in {out} has {flags[name]} {saved[name]}, and must keep it")
    elif found := [name for name in OUTPUTS if (out / name).exists()]:
        parser.error(f"{out} already holds {', '.join(found)}: pass another --out, or --resume")

    if given.game not in REWARDS:
        parser.error(f"--game must be one of {', '.join(REWARDS)}")
    counts = ("steps", "num_envs", "horizon", "minibatch", "epochs", "width", "eval_games")
    for name in (*counts, "threads", "sample_share"):
        if not getattr(given, name) > 0:
            parser.error(f"{flags[name]} must be above 0")
    return Settings(**vars(given))


def main() -> None:
    settings = read_settings()
    envs = gym.make_vec(settings.game, settings.eval_games, **json.loads(settings.options))
    progress = train(settings)
    write_curve(progress, settings)
    print(
        f"Trained for {progress.steps:,} steps in {progress.seconds:.0f} s, "
        f"{progress.env_seconds / progress.seconds:.1%} of it in the environment."
    )
    policy = pacenv.agents.make(Path(settings.out, "policy.npz"), envs)
    print(f"On unseen seeds: {pacenv.agents.evaluate(policy, envs)}")
    envs.close()


if __name__ == "__main__":
    main()

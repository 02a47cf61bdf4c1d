"""Trains a policy with PPO on the CPU, then evaluates it on games that it has never seen.

    pip install '.[train,viewer]'
    python examples/ppo.py --out runs/ppo
    pacenv watch runs/ppo/policy.npz

The output directory gets policy.npz, checkpoint.pt (for --resume), curve.csv and curve.png.
"""

import argparse
import json
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import gymnasium as gym
import numpy as np
import torch
from matplotlib.figure import Figure
from torch import Tensor, nn
from tqdm import tqdm

import pacenv.agents

type Envs = gym.vector.VectorEnv[Any, Any, Any]

# What training rewards, by game. Evaluation counts the game's own points.
REWARDS = {
    "ArcadePacman-v0": {"score": 0.001, "dot": 0.01, "death": -1.0, "level_cleared": 1.0},
    "Munchkin-v0": {"score": 0.05, "death": -1.0, "level_cleared": 1.0},
}
CHECKPOINTS = 50  # In a run. Each adds a point to the learning curve.


@dataclass(frozen=True)
class Settings:
    """Each of these is a command-line option."""

    game: str = "ArcadePacman-v0"
    options: str = "{}"  # For the environment, as JSON.
    mazes: int = 0  # Train on this many generated arcade mazes.
    out: Path = Path("runs/ppo")
    resume: bool = False
    seed: int = 0
    steps: int = 100_000_000
    num_envs: int = 1024
    horizon: int = 32  # Steps of each game between updates.
    minibatch: int = 4096
    epochs: int = 1  # New steps cost so little that none is worth a second look.
    width: int = 128
    muon_rate: float = 0.02  # This and the next two fall linearly to 0.
    adam_rate: float = 0.003
    entropy_bonus: float = 0.01
    discount: float = 0.995
    gae_lambda: float = 0.9
    clip: float = 0.2
    value_weight: float = 0.5
    max_grad_norm: float = 0.5
    eval_games: int = 1000


@dataclass
class Progress:
    """What a checkpoint remembers besides the network and its optimisers."""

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
        inputs = gym.spaces.flatdim(envs.single_observation_space)
        self.hidden = nn.ModuleList([nn.Linear(inputs, width), nn.Linear(width, width)])
        self.head = nn.Linear(width, gym.spaces.flatdim(envs.single_action_space) + 1)
        for layer in (*self.hidden, self.head):
            nn.init.orthogonal_(layer.weight, gain=0.01 if layer is self.head else 2**0.5)
            nn.init.zeros_(layer.bias)
        # Faster where the CPU has instructions for it, and far slower where it has not.
        self.use_bfloat16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        """Gives log-probabilities and values. The former are (actions, games), for speed."""
        with torch.autocast("cpu", enabled=self.use_bfloat16):
            for layer in self.hidden:
                x = layer(x).relu_()
            x = self.head(x)
        outputs = x.T.contiguous().float()
        return outputs[:-1].log_softmax(0), outputs[-1]

    def export(self, path: Path) -> None:
        layers = [(layer.weight, layer.bias) for layer in self.hidden]
        layers.append((self.head.weight[:-1], self.head.bias[:-1]))
        pacenv.agents.save_policy(
            path, [(w.detach().numpy(), b.detach().numpy()) for w, b in layers]
        )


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
        game_over = truncated | (terminated & (info["lives"] == 0))
        self.final_scores += info["score"][game_over].tolist()
        return tuple(map(torch.from_numpy, (rewards, terminated, terminated | truncated)))

    @torch.no_grad()
    def collect(self, network: Network) -> tuple[Samples, Tensor]:
        """Gives a sample for every step played, and the indices of those to learn from."""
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
        return Samples(*(c.flatten(0, 1) for c in columns)), (~resets).flatten().nonzero()[:, 0]


class Learner:
    """The network and its optimisers. Muon, for the hidden weights, learns faster than Adam."""

    def __init__(self, envs: Envs, settings: Settings) -> None:
        self.settings = settings
        self.network = Network(envs, settings.width)
        weights = [layer.weight for layer in self.network.hidden]
        others = [*(layer.bias for layer in self.network.hidden), *self.network.head.parameters()]
        self.muon = torch.optim.Muon(weights, weight_decay=0, momentum=0.9)
        self.adam = torch.optim.Adam(others, eps=1e-6, fused=True)
        self.parts = {"network": self.network, "muon": self.muon, "adam": self.adam}

    def loss(self, batch: Samples, entropy_bonus: float) -> Tensor:
        log_probs, values = self.network(batch.observations)
        ratio = (log_probs.gather(0, batch.actions[None])[0] - batch.log_probs).exp()
        spread, mean = torch.std_mean(batch.advantages, correction=0)
        advantages = (batch.advantages - mean) / (spread + 1e-8)
        clipped = ratio.clamp(1 - self.settings.clip, 1 + self.settings.clip)
        gain = torch.minimum(ratio * advantages, clipped * advantages).mean()
        entropy = -(log_probs.exp() * log_probs).sum(0).mean()
        value_error = (values - batch.returns).square().mean()
        return self.settings.value_weight * value_error - gain - entropy_bonus * entropy

    def update(self, samples: Samples, usable: Tensor, remaining: float) -> None:
        """Learns from the usable samples, when that share of the run remains."""
        settings = self.settings
        self.muon.param_groups[0]["lr"] = settings.muon_rate * remaining
        self.adam.param_groups[0]["lr"] = settings.adam_rate * remaining
        for _ in range(settings.epochs):
            shuffled = usable[torch.randperm(len(usable))]
            for chosen in shuffled.tensor_split(max(1, round(len(usable) / settings.minibatch))):
                batch = Samples(*(column.index_select(0, chosen) for column in samples))
                self.network.zero_grad()
                self.loss(batch, settings.entropy_bonus * remaining).backward()
                nn.utils.clip_grad_norm_(self.network.parameters(), settings.max_grad_norm)
                self.muon.step()
                self.adam.step()

    def save(self, progress: Progress) -> None:
        out = self.settings.out
        state = {name: part.state_dict() for name, part in self.parts.items()}
        torch.save(state | {"progress": asdict(progress)}, out / "checkpoint.part")
        (out / "checkpoint.part").replace(out / "checkpoint.pt")  # Never leave half of one.
        self.network.export(out / "policy.npz")

    def resume(self) -> Progress:
        state = torch.load(self.settings.out / "checkpoint.pt")
        for name, part in self.parts.items():
            part.load_state_dict(state[name])
        return Progress(**state["progress"])


def make_training_envs(settings: Settings) -> Envs:
    # One thread, because PyTorch's own keep the other cores busy even while they wait.
    options: dict[str, Any] = {"num_threads": 1}
    options |= {"rewards": REWARDS[settings.game], "episodic_life": True}
    options |= json.loads(settings.options)
    if settings.mazes:
        options["maze"] = [pacenv.mazes.generate(seed) for seed in range(settings.mazes)]
    return gym.make_vec(settings.game, settings.num_envs, **options)


def train(settings: Settings) -> Progress:
    torch.manual_seed(settings.seed)
    envs = make_training_envs(settings)
    learner = Learner(envs, settings)
    progress = learner.resume() if settings.resume else Progress()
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
    curve = np.reshape(progress.curve, (-1, 2))
    np.savetxt(settings.out / "curve.csv", curve, "%d,%.1f", header="steps,score", comments="")
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot(curve[:, 0] / 1e6, curve[:, 1])
    axes.set(title=settings.game, xlabel="Million steps", ylabel="Mean score of training games")
    axes.grid(alpha=0.3)
    figure.savefig(settings.out / "curve.png")


def read_settings() -> Settings:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    for name, default in vars(Settings()).items():
        kind: Any = {"action": "store_true"} if default is False else {"type": type(default)}
        flag = "--" + name.replace("_", "-")
        parser.add_argument(flag, default=default, help="default: %(default)s", **kind)
    settings = Settings(**vars(parser.parse_args()))
    if settings.game not in REWARDS:
        parser.error(f"--game must be one of {', '.join(REWARDS)}")
    for name in ("steps", "num_envs", "horizon", "minibatch", "epochs", "width", "eval_games"):
        if getattr(settings, name) < 1:
            parser.error(f"--{name.replace('_', '-')} must be at least 1")
    has_checkpoint = (settings.out / "checkpoint.pt").exists()
    if settings.resume and not has_checkpoint:
        parser.error(f"{settings.out} has no checkpoint to resume")
    if has_checkpoint and not settings.resume:
        parser.error(f"{settings.out} already holds a run: pass --resume, or another --out")
    return settings


def main() -> None:
    settings = read_settings()
    envs = gym.make_vec(settings.game, settings.eval_games, **json.loads(settings.options))
    settings.out.mkdir(parents=True, exist_ok=True)
    progress = train(settings)
    write_curve(progress, settings)
    print(
        f"Trained for {progress.steps:,} steps in {progress.seconds:.0f} s, "
        f"{progress.env_seconds / progress.seconds:.1%} of it in the environment."
    )
    policy = pacenv.agents.make(settings.out / "policy.npz", envs)
    print(f"On unseen seeds: {pacenv.agents.evaluate(policy, envs)}")
    envs.close()


if __name__ == "__main__":
    main()

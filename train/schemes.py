"""Fits the scheme head to a trained network.

Labelled schemes are few and noisy. An encoder that is trained on them learns them by heart, so the head is a logistic
regression on vectors that never saw them.
"""

import torch
from torch import Tensor
from torch.nn import functional

from examples import UNKNOWN, Example
from fit import BATCH
from network import Network, bounds, mean

# The weight of half the squared weights, against the summed loss, for vectors of unit size.
PENALTY = 0.25


@torch.no_grad()
def links(network: Network, examples: list[Example]) -> tuple[Tensor, Tensor]:
    """The vectors of the premise and the conclusion of each link that has a scheme, and that scheme."""
    ends, schemes = [], []
    for start in range(0, len(examples), BATCH):
        batch = examples[start : start + BATCH]
        for example, scores in zip(batch, network(batch), strict=True):
            propositions = mean(scores.words, *bounds(example)[1:])
            for at, unit in enumerate(example["units"]):
                if unit["scheme"] in network.scheme_names and unit["target"] not in (at, UNKNOWN):
                    ends.append(propositions[[at, unit["target"]]])
                    schemes.append(network.scheme_names.index(unit["scheme"]))
    return torch.stack(ends), torch.tensor(schemes)


def fit_schemes(network: Network, examples: list[Example]) -> None:
    if network.schemes is None:
        return
    ends, schemes = links(network, [own for own in examples if any(unit["scheme"] for unit in own["units"])])
    centre = ends.mean(0)
    size = (ends - centre).square().sum(2).mean().sqrt().clamp(min=1e-6)
    inputs, count = ((ends - centre) / size).flatten(1), len(network.scheme_names)
    weights, bias = torch.zeros(count, inputs.shape[1], requires_grad=True), torch.zeros(count, requires_grad=True)
    search = torch.optim.LBFGS([weights, bias], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        search.zero_grad()
        fit = functional.cross_entropy(functional.linear(inputs, weights, bias), schemes, reduction="sum")
        total = (fit + PENALTY / 2 * weights.square().sum()) / len(schemes)
        torch.autograd.backward(total)
        return total

    search.step(loss)
    with torch.no_grad():
        network.schemes.weight.copy_(torch.cat((weights / size).chunk(2, 1)))
        network.schemes.bias.copy_(functional.pad(bias - weights @ centre.flatten() / size, (0, count)))

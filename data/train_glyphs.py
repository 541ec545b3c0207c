"""Trains the model of cells: `python data/train_glyphs.py FONTS`. See data/README.md."""

import argparse
import random
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn

from draw_glyphs import example, families
from misfortune_data.glyphs import LABELS, MODEL, SIDE

EXAMPLES = 500_000
EPOCHS = 4
BATCH = 128


class Standardise(nn.Module):  # type: ignore[misc]  # Only this script needs PyTorch.
    """Takes out a square's brightness and contrast."""

    def forward(self, squares: torch.Tensor) -> torch.Tensor:
        light = squares.float().unsqueeze(1)
        light = light - light.mean((2, 3), keepdim=True)
        return light / (light.square().mean((2, 3), keepdim=True).sqrt() + 2)


def layer(before: int, after: int, size: int = 3, stride: int = 1, pad: int = 1) -> nn.Module:
    convolution = nn.Conv2d(before, after, size, stride, pad, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


def network() -> nn.Module:
    return nn.Sequential(
        Standardise(),
        layer(1, 32, size=6, stride=2, pad=2),
        layer(32, 48, stride=2),
        layer(48, 64),
        layer(64, 96, stride=2),
        layer(96, 96),
        layer(96, 96, pad=0),
        layer(96, 192, pad=0),
        nn.Flatten(),
        nn.Linear(192, len(LABELS)),
    )


def examples(folder: Path) -> tuple[torch.Tensor, torch.Tensor]:
    rng, noise, fonts = random.Random(0), np.random.default_rng(0), families(folder)
    squares, answers = np.empty((EXAMPLES, SIDE, SIDE), np.uint8), []
    for square in squares:
        label, square[:] = example(rng.choice(rng.choice(fonts)), rng, noise)
        answers.append(LABELS.index(label))
    return torch.from_numpy(squares), torch.tensor(answers)


def train(model: nn.Module, squares: torch.Tensor, answers: torch.Tensor) -> None:
    steps = len(squares) // BATCH
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, EPOCHS * steps, pct_start=0.1)
    for epoch in range(1, EPOCHS + 1):
        total = 0.0
        for batch in torch.randperm(steps * BATCH).view(steps, BATCH):
            with torch.autocast("cpu", torch.bfloat16):
                loss = nn.functional.cross_entropy(model(squares[batch]), answers[batch])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"epoch {epoch}: loss {total / steps:.4f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", type=Path, help="a folder with .ttf and .otf files under it")
    folder = parser.parse_args().fonts
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(0)
    model = network().to(memory_format=torch.channels_last)
    squares, answers = examples(folder)
    train(model, squares, answers)
    torch.onnx.export(
        nn.Sequential(model, nn.Softmax(1)).eval(),
        (squares[:2],),
        MODEL,
        input_names=["squares"],
        output_names=["chances"],
        dynamic_axes={"squares": {0: "count"}, "chances": {0: "count"}},
        dynamo=False,  # The newer exporter writes this machine's paths into the file.
    )


if __name__ == "__main__":
    main()

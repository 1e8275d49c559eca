"""The extractive network: an encoder, and a score for each token as an answer's start and end."""

from torch import Tensor, nn

from closeread.encoder.network import Encoder
from closeread.encoder.settings import EncoderSettings
from closeread.runtime.base import Base
from closeread.runtime.networks import pretrained_encoder


class ExtractiveNetwork(nn.Module):
    """Besides its adapters, it has its own biases, layer norms and position embeddings."""

    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.encoder = encoder
        self.span = nn.Linear(encoder.config.width, 2)
        for name, parameter in encoder.named_parameters():
            if parameter.ndim == 1 or name in ("position_embeddings", "type_embeddings"):
                parameter.requires_grad_(True)

    def forward(self, hidden: Tensor) -> dict[str, Tensor]:
        starts, ends = self.span(hidden).float().unbind(1)
        return {"starts": starts, "ends": ends}


def extractive_network(base: Base, settings: EncoderSettings) -> ExtractiveNetwork:
    return ExtractiveNetwork(pretrained_encoder(base, settings))

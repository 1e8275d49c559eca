"""The temporal network: the paper's model, its baseline and ablations, and the default."""

import torch
from torch import Tensor, nn

from closeread.datasets.examples import STATUSES
from closeread.encoder.attention import MASKED
from closeread.encoder.network import Encoder
from closeread.errors import InputError
from closeread.temporal.heads import Extractor, RelationMlp, event_tokens, uniform_over
from closeread.temporal.interaction import Interaction, OrderHead, distance_buckets
from closeread.temporal.links import LinkHeads
from closeread.temporal.settings import TemporalSettings

_RARE = -2.5  # Most words are no answer; starting there avoids an early collapse to "none".
LEAST_ORDERED = 0.025  # An exported graph orders no word whose chance of being an event is less.


class TemporalNetwork(nn.Module):
    # For `runtime.export`.
    int8_heads: tuple[str, ...] = ()
    question_inputs = ("question_tokens", "same_stem", "word_features")

    def __init__(self, encoder: Encoder, settings: TemporalSettings) -> None:
        super().__init__()
        self.encoder = encoder
        self.settings = settings
        hidden, width, dropout = encoder.config.width, settings.width, settings.dropout
        self.midway_layers = settings.passage_layers
        if self.midway_layers >= encoder.config.layers:
            raise InputError(
                f"passage_layers must be under the {encoder.config.layers} layers kept"
            )
        self.dropout = nn.Dropout(dropout)
        self.event = nn.Linear(hidden, 1)
        if settings.head == "linear":
            self.answer = nn.Linear(hidden, 1)
            nn.init.constant_(self.answer.bias, _RARE)
            return
        interacts = settings.interaction_layers > 0
        self.word_projection = _projection(hidden, width, normalise=interacts)
        self.token_projection = _projection(hidden, width, normalise=interacts)
        if settings.decomposition == "attention":
            self.event_extractor = Extractor(width)
            self.relation_extractor = Extractor(width)
        self.assessment = RelationMlp(width, dropout, products=interacts)
        nn.init.constant_(self.assessment.output.bias, _RARE)
        if interacts:
            self.status = nn.Linear(width, len(STATUSES))
            self.order = OrderHead(width, dropout)
            self.interaction = Interaction(width, settings.interaction_layers, dropout)
            self.int8_heads = ("interaction.layers.",)
            self.no_answer = nn.Sequential(
                nn.Linear(2 * width + 2, width // 2), nn.GELU(), nn.Linear(width // 2, 1)
            )
        if self.midway_layers:
            self.midway_projection = _projection(hidden, width, normalise=True)
        if settings.link_heads:
            self.links = LinkHeads(hidden, width, dropout)

    def passage_parts(self) -> tuple[str, ...]:
        """With `passage_layers`, how the names of the parameters that a chronology needs begin."""
        heads = ("event.", "status.", "order.", "links.", "midway_projection.")
        return (*heads, *(f"encoder.layers.{n}." for n in range(self.midway_layers)))

    def forward(
        self,
        hidden: Tensor,
        *,
        word_tokens: Tensor,
        question_tokens: Tensor,
        same_stem: Tensor,
        word_features: Tensor,
        relation_tokens: Tensor,
        trailing_tokens: Tensor,
        gold_events: Tensor | None = None,
        owners: Tensor | None = None,
        midway: Tensor | None = None,
    ) -> dict[str, Tensor]:
        """Logits for one `Reading`, from its encoded tokens. Only training has `gold_events`.

        For a batch, `word_tokens` and `gold_events` have a padded row for each reading, and
        `owners` gives each question's. `midway` is the output of the first `passage_layers`.
        """
        settings = self.settings

        def for_questions(values: Tensor) -> Tensor:
            return values if owners is None else values.index_select(0, owners)

        pieces = uniform_over((word_tokens >= 0).float())

        def pool(rows: Tensor) -> Tensor:  # eq. 5
            pooled: Tensor = self.dropout((_rows(rows, word_tokens) * pieces[..., None]).sum(-2))
            return pooled

        pooled = pool(hidden if midway is None else midway)
        is_word = None if owners is None else word_tokens[..., 0] >= 0
        word_padding = torch.zeros_like(word_features[..., 0])
        if is_word is not None:
            word_padding = torch.where(for_questions(is_word), 0.0, MASKED)
        # In the paper's models the event head stands in for a tagger and must not shape them.
        events = self.event(pooled if settings.interaction_layers else pooled.detach())[..., 0]
        outputs = {"events": events}
        if settings.head == "linear":
            return outputs | {"answers": for_questions(self.answer(pooled)[..., 0]) + word_padding}

        words = (self.word_projection if midway is None else self.midway_projection)(pooled)
        if settings.interaction_layers:
            buckets = distance_buckets(torch.arange(words.shape[-2], device=words.device))
            order = self.order(words, buckets)
            outputs |= {"statuses": self.status(words), "order": order}
            if torch.compiler.is_exporting():  # Then only a question needs the order of all words.
                outputs["order"] = self.order.among(words, events.sigmoid() >= LEAST_ORDERED)
        if settings.link_heads:
            outputs |= self.links(pooled, buckets, is_word)
        if owners is not None and not len(owners):
            return outputs

        if midway is not None:
            words = self.word_projection(pool(hidden))
        present = question_tokens >= 0
        tokens = self.token_projection(self.dropout(_rows(hidden, question_tokens)))
        if settings.interaction_layers:
            is_event = events.sigmoid()[..., None]
            event_features = torch.cat([is_event, is_event * outputs["statuses"].softmax(-1)], -1)
            words, tokens, outputs["anchors"] = self.interaction(
                words=for_questions(words),
                tokens=tokens,
                present=present,
                word_features=word_features,
                token_matched=same_stem.amax(-1),
                event_features=for_questions(event_features),
                order=for_questions(order),
                buckets=buckets,
                word_padding=word_padding,
            )
        else:
            words = words[None] if owners is None else for_questions(words)

        if settings.decomposition == "attention":
            outputs["event_attention"] = self.event_extractor(tokens, present)
            outputs["relation_attention"] = self.relation_extractor(tokens, present)
            on_event = outputs["event_attention"].softmax(-1)  # eq. 3
            on_relation = outputs["relation_attention"].softmax(-1)
        elif settings.decomposition == "rule":
            known = (events > 0).float() if gold_events is None else gold_events
            known = for_questions(known)[..., None, :]
            on_event = uniform_over(
                event_tokens(same_stem, known, relation_tokens, trailing_tokens)
            )
            on_relation = uniform_over(relation_tokens)
        else:
            on_event = on_relation = uniform_over(present.float())
        # Eq. 4: h_c and h_r.
        event = (tokens * on_event[..., None]).sum(1)
        relation = (tokens * on_relation[..., None]).sum(1)
        answers, assessed = self.assessment(words, event, relation)
        answers = answers + word_padding
        outputs |= {"answers": answers, "relation_vectors": relation}

        if settings.interaction_layers:
            best = (assessed * answers.softmax(-1)[..., None]).sum(1)
            evidence = torch.stack([answers.amax(-1), answers.sigmoid().sum(-1).log1p()], dim=1)
            summary = torch.cat([best, relation, evidence.detach()], dim=1)
            outputs["no_answer"] = self.no_answer(summary)[:, 0]
        return outputs


def _projection(inputs: int, outputs: int, *, normalise: bool) -> nn.Module:
    linear = nn.Linear(inputs, outputs)
    return nn.Sequential(linear, nn.LayerNorm(outputs)) if normalise else linear


def _rows(hidden: Tensor, index: Tensor) -> Tensor:
    return nn.functional.embedding(index.clamp(min=0), hidden)

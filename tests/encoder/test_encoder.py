from dataclasses import replace

import numpy as np
import pytest
import tiny
import torch
from safetensors.numpy import load_file, save_file

from closeread.choice.building import cloze_network, marked_network
from closeread.encoder.inputs import pack
from closeread.encoder.int8 import Int8Map, int8_available
from closeread.encoder.network import Batch
from closeread.errors import ModelError
from closeread.runtime.base import Base

CPU = torch.device("cpu")
IDS = [5 + (7 * n) % 20 for n in range(60)]


def encode(encoder, *sequences):
    with torch.no_grad():
        return encoder.eval()(Batch.of(sequences, CPU))


def encoder_of(folder, **settings):
    return cloze_network(Base.find(str(folder)), settings).encoder


@pytest.mark.parametrize("kind", ["bert", "roberta"])
def test_encoder_and_word_head_agree_with_transformers(tmp_path, kind):
    reference = tiny.make_base(tmp_path, kind)
    packed = pack(IDS, second_segment=20)
    network = cloze_network(Base.find(str(tmp_path)), {})
    ours = network.words(encode(network.encoder, packed), network.encoder.word_embeddings)
    theirs = reference(torch.tensor([IDS]), token_type_ids=torch.tensor(packed.types)[None])
    torch.testing.assert_close(ours, theirs.logits[0].log_softmax(-1), atol=1e-4, rtol=0)


def test_a_branch_sees_the_trunk_and_itself_and_nothing_else(tmp_path):
    reference = tiny.make_base(tmp_path, "bert").bert
    trunk, branch = IDS[:10], IDS[10:14]
    mask = torch.zeros(1, 1, 14, 14)
    mask[..., :10, 10:] = -torch.inf
    theirs = reference(
        torch.tensor([trunk + branch]),
        attention_mask=mask,
        token_type_ids=torch.tensor([[0] * 10 + [1] * 4]),
    ).last_hidden_state[0]
    ours = encode(encoder_of(tmp_path), pack(trunk, [IDS[30:37], branch]))
    torch.testing.assert_close(torch.cat([ours[:10], ours[17:]]), theirs, atol=1e-4, rtol=0)


def test_sequences_in_a_batch_do_not_see_each_other(roberta):
    encoder, first, second = encoder_of(roberta), pack(IDS[:9], [IDS[:3]]), pack(IDS[20:])
    apart = torch.cat([encode(encoder, first), encode(encoder, second)])
    torch.testing.assert_close(encode(encoder, first, second), apart, atol=1e-5, rtol=0)


def test_merging_an_adapter_changes_nothing(roberta):
    encoder = encoder_of(roberta, frozen_layers=1, adapter_rank=2)
    plain = encode(encoder, pack(IDS))
    for linear in encoder.linear_maps(1):
        torch.nn.init.normal_(linear.up, std=0.3)
    adapted = encode(encoder, pack(IDS))
    for linear in encoder.linear_maps():
        linear.merge_adapter()
    assert not torch.allclose(plain, adapted, atol=1e-2)
    torch.testing.assert_close(encode(encoder, pack(IDS)), adapted, atol=1e-4, rtol=0)


@pytest.mark.parametrize(
    ("change", "message"),
    [(None, "no weight 'encoder.layer.1.output.dense.bias'"), (np.zeros(3, "f"), r"shape \(3,\)")],
)
def test_a_missing_or_misshapen_weight_raises_by_name(tmp_path, change, message):
    tiny.make_base(tmp_path, "roberta")
    weights = load_file(tmp_path / "model.safetensors")
    weights["roberta.encoder.layer.1.output.dense.bias"] = change
    save_file({k: v for k, v in weights.items() if v is not None}, tmp_path / "model.safetensors")
    with pytest.raises(ModelError, match=message):
        encoder_of(tmp_path)


def test_a_bfloat16_checkpoint_is_read(tmp_path):
    reference = tiny.make_base(tmp_path, "roberta").bfloat16()
    reference.save_pretrained(tmp_path)
    expected = reference.roberta.encoder.layer[1].output.dense.weight.float()
    assert torch.equal(encoder_of(tmp_path).layers[1].contract.weight, expected)


def test_longformer_agrees_with_transformers_from_a_checkpoint_without_safetensors(tmp_path):
    reference = tiny.make_base(tmp_path, "longformer", attention_window=8, pad_token_id=1)
    (tmp_path / "model.safetensors").unlink()
    torch.save(reference.state_dict(), tmp_path / "pytorch_model.bin")
    encoder = marked_network(Base.find(str(tmp_path)), {}).encoder
    theirs = reference.longformer(
        torch.tensor([IDS]), global_attention_mask=torch.tensor([[0] * 53 + [1] * 7])
    )
    ours = encode(encoder, replace(pack(IDS), trunk=53))
    torch.testing.assert_close(ours, theirs.last_hidden_state[0], atol=1e-4, rtol=0)


@pytest.mark.parametrize("kind", ["longformer", "roberta"])
def test_the_output_at_a_few_global_tokens_equals_that_of_a_whole_pass(tmp_path, kind):
    tiny.make_base(tmp_path, kind, attention_window=8, pad_token_id=1)
    settings = {"attention": "full"} if kind == "roberta" else {}
    encoder = marked_network(Base.find(str(tmp_path)), settings).encoder
    packed, places = replace(pack(IDS), trunk=53), torch.tensor([53, 57, 59])
    whole = encode(encoder, packed)
    torch.testing.assert_close(encoder.at(Batch.of([packed], CPU), places), whole[places])


def test_a_longformer_made_from_roberta_agrees_with_it_on_short_input(roberta):
    long = marked_network(Base.find(str(roberta)), {"max_tokens": 300, "attention_window": 128})
    ours = encode(long.encoder, replace(pack(IDS), trunk=50))
    torch.testing.assert_close(ours, encode(encoder_of(roberta), pack(IDS)), atol=1e-4, rtol=0)
    positions = long.encoder.position_embeddings
    assert torch.equal(positions[2:130], positions[130:258])


@pytest.mark.skipif(not int8_available(), reason="needs an x86 build of torch")
def test_int8_training_map_is_close_in_both_directions_despite_outliers():
    torch.manual_seed(0)
    weight, bias, rows = torch.randn(96, 64), torch.randn(96), torch.randn(9, 64)
    weight[:, 7], rows[:, 7] = 0.01, 300
    gradient = torch.randn(9, 96) * 1e-4
    result = Int8Map(weight, bias)(rows.requires_grad_())
    result.backward(gradient)
    for ours, exact in ((result, rows @ weight.T + bias), (rows.grad, gradient @ weight)):
        assert (ours - exact).norm() < 0.03 * exact.norm()

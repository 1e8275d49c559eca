"""Frozen linear maps in int8, forward and backward: about twice as fast on an x86 CPU."""

import warnings
from typing import Any

import torch
from torch import Tensor

_OUTLIER_COLUMNS = 16
_WEIGHT_LEVELS = 63  # Seven bits, or pairs of products overflow on CPUs without VNNI.


def int8_available() -> bool:
    return "fbgemm" in torch.backends.quantized.supported_engines and hasattr(
        torch, "quantize_per_channel"
    )


class _Product:
    """`rows @ weight.T`, with a scale for each row and the largest columns kept in fp32."""

    def __init__(self, weight: Tensor) -> None:
        self.columns = weight.T.contiguous()
        scales = weight.abs().amax(1).clamp(min=1e-8) / _WEIGHT_LEVELS
        zeros = torch.zeros(len(weight), dtype=torch.long)
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            levels = torch.quantize_per_channel(weight.contiguous(), scales, zeros, 0, torch.qint8)
        self.packed = torch.ops.quantized.linear_prepack(levels, None)

    def __call__(self, rows: Tensor) -> Tensor:
        sizes = rows.abs()
        outliers = sizes.amax(0).topk(min(_OUTLIER_COLUMNS, rows.shape[1])).indices
        scales = sizes.index_fill_(1, outliers, 0).amax(1, keepdim=True).clamp_(min=1e-20)
        scaled = torch.div(rows, scales, out=sizes).index_fill_(1, outliers, 0)
        product: Tensor = torch.ops.quantized.linear_dynamic(scaled, self.packed, False)
        exact = rows.index_select(1, outliers), self.columns.index_select(0, outliers)
        return product.mul_(scales).addmm_(*exact)


class Int8Map:
    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        self.weight, self.bias = weight.detach(), bias.detach()
        self.forward = _Product(self.weight)
        self._backward: _Product | None = None

    def backward(self, gradient: Tensor) -> Tensor:
        if self._backward is None:
            self._backward = _Product(self.weight.T)
        return self._backward(gradient.contiguous())

    def __call__(self, rows: Tensor) -> Tensor:
        result: Tensor = _Int8Function.apply(rows, self)  # type: ignore[no-untyped-call]
        return result


class _Int8Function(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, linear: Int8Map) -> Tensor:
        context.linear = linear
        return linear.forward(rows.contiguous()).add_(linear.bias)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return context.linear.backward(gradients[0]), None

"""Faster layers for inference on x86 CPUs.

torch's default kernels leave much of an AMD core idle, rearrange the weights on every call, and
apply GELU in a pass of its own. oneDNN, which ships with torch, need do none of that;
`torch.compile` calls it in the same way.
"""

import torch
from torch import Tensor, nn

_TYPICAL_ROWS = 2048


class _FastLinear(nn.Module):
    """A linear layer, with GELU after it if `gelu`, that shares another's parameters."""

    def __init__(self, linear: nn.Linear, gelu: bool) -> None:
        super().__init__()
        self.weight, self.bias, self.gelu = linear.weight, linear.bias, gelu
        self._packed: dict[tuple[int, int], Tensor] = {}

    def forward(self, inputs: Tensor) -> Tensor:
        if not inputs.is_cpu or torch.is_grad_enabled():
            outputs = nn.functional.linear(inputs, self.weight, self.bias)
            return nn.functional.gelu(outputs) if self.gelu else outputs
        version = self.weight.data_ptr(), self.weight._version
        if version not in self._packed:
            weight = torch.ops.mkldnn._reorder_linear_weight(self.weight.detach(), _TYPICAL_ROWS)
            self._packed = {version: weight}
        rows = inputs.shape[0]
        if inputs.dim() == 2 and rows < _TYPICAL_ROWS:
            # oneDNN compiles a kernel for each shape, and the decoder's batch shrinks every step.
            step = 1 << max(3, rows.bit_length() - 3)
            inputs = nn.functional.pad(inputs, (0, 0, 0, -rows % step))
        after = ("gelu", (), "none") if self.gelu else ("none", (), "")
        fused = torch.ops.mkldnn._linear_pointwise(inputs, self._packed[version], self.bias, *after)
        return fused[:rows]  # type: ignore[no-any-return]


def speed_up(model: nn.Module) -> None:
    """Swap the layers in `model` for faster ones, where this machine has them."""
    dtype = next(model.parameters(), torch.empty(0)).dtype
    needs = {torch.float32: "avx2", torch.bfloat16: "avx512_bf16"}.get(dtype, "")
    has_onednn = torch.backends.mkldnn.is_available()  # type: ignore[no-untyped-call]
    if not (has_onednn and torch.cpu.get_capabilities().get(needs)):
        return
    for parent in list(model.modules()):
        # On sentences this short, the fused bf16 attention takes twice as long as the plain one.
        set_attention = getattr(parent, "set_attn_implementation", None)
        if set_attention and dtype == torch.bfloat16:
            set_attention("eager")
        # BERT and its kin keep the first half of each feed-forward block in such a module.
        activation = getattr(parent, "intermediate_act_fn", None)
        gelu = type(activation).__name__ == "GELUActivation" and len(list(parent.children())) == 2
        for name, child in list(parent.named_children()):
            if type(child) is nn.Linear:
                setattr(parent, name, _FastLinear(child, gelu))
                if gelu:
                    parent.intermediate_act_fn = nn.Identity()
